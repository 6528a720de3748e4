import { Board, type Color, type GameResult, type Move, type PgnGame, type PgnLine, type PgnMove } from "pentachess";
import { other, plyOf } from "./words";

/** A position in a game with variations, and the move that led to it. The root has no move. */
export interface TreeNode extends Omit<PgnMove, "variations"> {
  parent: TreeNode | undefined;
  /** The main line first. */
  children: TreeNode[];
  /** Half-moves before this position, counted from White's first move. */
  ply: number;
  /** The comment before the move, where it begins a variation. */
  preface: string;
}

/** A game, open at one of its positions and seen from one side. */
export interface View {
  tree: Tree;
  node: TreeNode;
  side: Color;
}

/** A move that only passes the turn, which annotators use to show a threat. */
export const isNullMove = ({ san }: TreeNode) => san === "--";

/** The node, its main continuation, and so on to the end. */
export function lineFrom(first: TreeNode): TreeNode[] {
  const line = [];
  for (let node: TreeNode | undefined = first; node; node = node.children[0]) line.push(node);
  return line;
}

/** The moves from the root to the node. */
export function pathTo(last: TreeNode): TreeNode[] {
  const path = [];
  for (let node = last; node.parent; node = node.parent) path.push(node);
  return path.toReversed();
}

/** The move in coordinates. Where several lines begin with it, the second is `b2b3.2`, and so on. */
function stepName(node: TreeNode): string {
  const place = node.parent?.children.filter(({ uci }) => uci === node.uci).indexOf(node);
  return place ? `${node.uci}.${place + 1}` : node.uci;
}

/** The steps by which `Tree.find` finds the node again. */
export const lineTo = (node: TreeNode) => pathTo(node).map(stepName);

export const isMainLine = (node: TreeNode) => pathTo(node).every((step) => step.parent?.children[0] === step);

/** The lines that could have been played in place of a move. Only the first of its siblings has them. */
export function alternatives(node: TreeNode): TreeNode[] {
  return node.parent?.children[0] === node ? node.parent.children.slice(1) : [];
}

/** A board's moves as a game with no tags or comments. */
export function gameOf({ variant, startFen, history, outcome }: Board): PgnGame {
  const moves = history.map(({ uci, san }) => ({ uci, san, comment: "", glyphs: [], variations: [] }));
  return { variant, startFen, moves, tags: [], preface: "", result: outcome?.result ?? "*" };
}

/** The game at its last move. */
export function viewOf(game: PgnGame, side: Color = "white"): View {
  const tree = new Tree(game);
  return { tree, node: tree.end, side };
}

/** A game in a shape that can be walked and edited. */
export class Tree {
  readonly root: TreeNode;
  readonly #game: PgnGame;
  readonly #boards = new WeakMap<TreeNode, Board>();

  constructor(game: PgnGame) {
    const ply = plyOf(new Board(game.variant, game.startFen));
    this.#game = game;
    this.root = {
      parent: undefined,
      children: [],
      ply,
      uci: "",
      san: "",
      preface: "",
      comment: game.preface,
      glyphs: [],
    };
    graft(this.root, { preface: "", moves: game.moves });
  }

  get header(): Pick<PgnGame, "tags"> {
    return this.#game;
  }

  get end(): TreeNode {
    return lineFrom(this.root).at(-1) ?? this.root;
  }

  /** A result that the moves do not show, such as a resignation, holds while the main line has all the game's moves. */
  get result(): GameResult {
    const line = lineFrom(this.root).slice(1);
    const { moves, result } = this.#game;
    const hasGame = moves.every((move, i) => move.uci === line[i]?.uci);
    if (hasGame && line.length === moves.length) return result;
    return this.board(this.end).outcome?.result ?? (hasGame ? result : "*");
  }

  board(node: TreeNode): Board {
    const board = this.#boards.get(node) ?? this.#replay(node);
    this.#boards.set(node, board);
    return board;
  }

  /** The rules know no null move, so a board after one starts from the same pieces with the other side to move. */
  #replay(node: TreeNode): Board {
    const path = pathTo(node);
    const pass = path.findLastIndex(isNullMove);
    const moves = path.slice(pass + 1).map(({ uci }) => uci);
    const passedAt = path[pass]?.parent;
    if (!passedAt) return new Board(this.#game.variant, this.#game.startFen, moves);
    const { variant, fen, turn, halfmoveClock, moveNumber } = this.board(passedAt);
    const [pieces, , castling] = fen.split(" ");
    const counters = `${halfmoveClock + 1} ${moveNumber + (turn === "black" ? 1 : 0)}`;
    return new Board(variant, `${pieces} ${other(turn).charAt(0)} ${castling} - ${counters}`, moves);
  }

  /** The node that these steps lead to, if the tree has it. A bare move matches every line that begins with it. */
  find(steps: readonly string[]): TreeNode | undefined {
    const next = (nodes: TreeNode[], step: string) =>
      nodes.flatMap(({ children }) => children.filter((child) => child.uci === step || stepName(child) === step));
    return steps.reduce(next, [this.root])[0];
  }

  /** A move after the end of a finished game is no part of that game, so its line repeats the last move. */
  add(after: TreeNode, { uci, san }: Pick<Move, "uci" | "san">): TreeNode {
    const bare = { comment: "", glyphs: [] };
    let parent = after;
    if (after.parent && after === this.end && this.result !== "*") {
      const repeated = after.parent.children.find((child) => child !== after && child.uci === after.uci);
      parent = repeated ?? append(after.parent, { ...bare, uci: after.uci, san: after.san }, "");
    }
    return parent.children.find((child) => child.uci === uci) ?? append(parent, { ...bare, uci, san }, "");
  }

  remove(node: TreeNode) {
    if (node.parent)
      setChildren(
        node.parent,
        node.parent.children.filter((child) => child !== node),
      );
  }

  makeMainLine(node: TreeNode) {
    for (const step of pathTo(node)) {
      if (step.parent) setChildren(step.parent, [step, ...step.parent.children.filter((child) => child !== step)]);
    }
  }

  toGame(): PgnGame {
    const [first] = this.root.children;
    return { ...this.#game, preface: this.root.comment, moves: first ? toLine(first).moves : [], result: this.result };
  }
}

/** Only a variation can open with a comment, so that of a line that goes on from `parent` joins the comment before it. */
function setChildren(parent: TreeNode, children: TreeNode[]) {
  const [first] = children;
  parent.children = children;
  if (!first?.preface) return;
  parent.comment = `${parent.comment} ${first.preface}`.trim();
  first.preface = "";
}

function append(parent: TreeNode, move: Omit<PgnMove, "variations">, preface: string): TreeNode {
  const node: TreeNode = { ...move, parent, children: [], ply: parent.ply + 1, preface };
  parent.children.push(node);
  return node;
}

function graft(start: TreeNode, { preface, moves }: PgnLine) {
  let parent = start;
  for (const { variations, ...move } of moves) {
    const node = append(parent, move, parent === start ? preface : "");
    for (const variation of variations) graft(parent, variation);
    parent = node;
  }
}

function toLine(first: TreeNode): PgnLine {
  const moves = lineFrom(first).map((node) => {
    const { uci, san, comment, glyphs } = node;
    return { uci, san, comment, glyphs, variations: alternatives(node).map(toLine) };
  });
  return { preface: first.preface, moves };
}
