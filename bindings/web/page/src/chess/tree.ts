import { Board, type Move, type PgnGame, type PgnLine, type PgnMove } from "pentachess";
import { plyOf } from "./words";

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

/** The same in coordinates, by which `Tree.find` finds the node again. */
export const lineTo = (node: TreeNode) => pathTo(node).map(({ uci }) => uci);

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

  board(node: TreeNode): Board {
    const board = this.#boards.get(node) ?? new Board(this.#game.variant, this.#game.startFen, lineTo(node));
    this.#boards.set(node, board);
    return board;
  }

  /** The node that these moves lead to, if the tree has them. */
  find(moves: readonly string[]): TreeNode | undefined {
    return moves.reduce<TreeNode | undefined>(
      (node, uci) => node?.children.find((child) => child.uci === uci),
      this.root,
    );
  }

  add(parent: TreeNode, { uci, san }: Move): TreeNode {
    return (
      parent.children.find((child) => child.uci === uci) ?? append(parent, { uci, san, comment: "", glyphs: [] }, "")
    );
  }

  remove(node: TreeNode) {
    node.parent?.children.splice(node.parent.children.indexOf(node), 1);
  }

  makeMainLine(node: TreeNode) {
    for (const step of pathTo(node)) {
      this.remove(step);
      step.parent?.children.unshift(step);
    }
  }

  toGame(): PgnGame {
    const [first] = this.root.children;
    const moves = first ? toLine(first).moves : [];
    // A result that the moves do not show, such as a resignation, holds only for the line that it came with.
    const old = this.#game.moves;
    const isSameLine = moves.length === old.length && moves.every((move, i) => move.uci === old[i]?.uci);
    const result = isSameLine ? this.#game.result : (this.board(this.end).outcome?.result ?? "*");
    return { ...this.#game, moves, result };
  }
}

function append(parent: TreeNode, move: Omit<PgnMove, "variations">, preface: string): TreeNode {
  const node = { ...move, parent, children: [], ply: parent.ply + 1, preface };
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
