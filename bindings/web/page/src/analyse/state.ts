import { Board, type Move, readPgn, writePgn } from "pentachess";
import { Tree, type TreeNode, type View, gameOf, lineTo, viewOf } from "../chess/tree";
import { isKnown, other } from "../chess/words";
import { type Entry, type Format, OpenRecord, latest } from "../store/records";
import type { Fields } from "../store/storage";
import { announce } from "../ui/notices";
import { soundMove } from "../ui/sound";
import { DRAFT_FORMAT, type Draft, draftOf } from "./draft";

/** A game and a place in it, as analyses and reviews are stored. It throws if the record is damaged. */
export function parseStoredGame({ pgn, line, side }: Fields) {
  if (typeof pgn !== "string" || !Array.isArray(line)) throw new Error("its record is damaged");
  const [game] = readPgn(pgn);
  if (!game || "error" in game) throw new Error(game?.error ?? "its record is empty");
  return { game, line: line.map(String), side: side === "black" ? ("black" as const) : ("white" as const) };
}

export const ANALYSIS_FORMAT: Format<View> = {
  kind: "analysis",
  identity: "pgn",
  parse(data) {
    const { game, line, side } = parseStoredGame(data);
    const tree = new Tree(game);
    return { tree, node: tree.find(line) ?? tree.end, side };
  },
  serialize: ({ tree, node, side }) => ({ pgn: writePgn(tree.toGame()), line: lineTo(node), side }),
  isBlank({ tree }) {
    const { moves, preface, tags, variant, startFen } = tree.toGame();
    const isEmpty = moves.length === 0 && !preface && !tags.some(([, value]) => isKnown(value));
    return isEmpty && startFen === new Board(variant).fen;
  },
};

/** The game on the analysis board, and the position in the editor while that is open. */
export class AnalysisState {
  readonly record = new OpenRecord(
    "analysis",
    ANALYSIS_FORMAT,
    viewOf(gameOf(new Board("hpmini"))),
    latest("analysis"),
  );
  readonly draft = new OpenRecord<Draft | undefined>("position", DRAFT_FORMAT, undefined);

  get view(): View {
    return this.record.value;
  }

  start(view: View) {
    this.draft.start(undefined);
    this.record.start(view);
  }

  startAt(board: Board) {
    this.start(viewOf(gameOf(board), this.view.side));
  }

  open(entry: Entry) {
    this.draft.start(undefined);
    this.record.open(entry);
  }

  edit() {
    this.draft.start({ ...draftOf(this.view.tree.board(this.view.node)), isUntouched: true });
  }

  finishEditing(board: Board) {
    this.record.start(viewOf(gameOf(board), this.view.side));
    if (this.record.isSafe) this.draft.discard();
    this.draft.start(undefined);
  }

  select(node: TreeNode) {
    this.record.adjust({ ...this.view, node });
  }

  flip() {
    this.record.adjust({ ...this.view, side: other(this.view.side) });
  }

  play(moves: readonly Move[]) {
    const { tree, node } = this.view;
    const reached = moves.reduce((parent, move) => tree.add(parent, move), node);
    this.record.change({ ...this.view, node: reached });
    soundMove(tree.board(reached));
  }

  deleteMove() {
    const { tree, node } = this.view;
    tree.remove(node);
    this.record.remove({ ...this.view, node: node.parent ?? node });
    announce(`${node.san} and what follows it is deleted. Undo brings it back.`);
  }

  /** Counts as a removal, since the order of the lines is lost, and with it the game's result. */
  makeMainLine() {
    this.view.tree.makeMainLine(this.view.node);
    this.record.remove({ ...this.view });
  }
}
