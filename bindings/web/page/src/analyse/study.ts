import { signal } from "@preact/signals";
import { Board, type Move } from "pentachess";
import { Tree, type TreeNode, gameOf } from "../chess/tree";
import { other } from "../chess/words";
import type { View } from "../share/link";
import { type Entry, Slot } from "../store/slot";
import { parseView, storedView } from "../store/view";
import { soundMove } from "../ui/sound";

export function viewOf(board: Board): View {
  const tree = new Tree(gameOf(board));
  return { tree, node: tree.end, side: "white" };
}

/** The game on the analysis board. It joins the saved games once the user has changed it. */
export class Study {
  readonly #slot = new Slot("analysis");
  readonly view = signal(this.#slot.restore(parseView) ?? viewOf(new Board("hpmini")));

  start(view: View) {
    this.#slot.startNew();
    this.#show(view);
  }

  /** For a position that the user has set up, which is worth keeping even without moves. */
  startEdited(board: Board) {
    this.start({ ...viewOf(board), side: this.view.value.side });
    this.#edited(this.view.value.node);
  }

  open(entry: Entry) {
    this.view.value = parseView(entry.data);
    this.#slot.adopt(entry);
  }

  select(node: TreeNode) {
    this.#show({ ...this.view.value, node });
  }

  flip() {
    this.#show({ ...this.view.value, side: other(this.view.value.side) });
  }

  play(moves: readonly Move[]) {
    const { tree, node } = this.view.value;
    const reached = moves.reduce((parent, move) => tree.add(parent, move), node);
    this.#edited(reached);
    soundMove(tree.board(reached));
  }

  deleteMove() {
    const { tree, node } = this.view.value;
    tree.remove(node);
    this.#edited(node.parent ?? node);
  }

  makeMainLine() {
    const { tree, node } = this.view.value;
    tree.makeMainLine(node);
    this.#edited(node);
  }

  #show(view: View) {
    this.view.value = view;
    this.#slot.remember(storedView(view));
  }

  #edited(node: TreeNode) {
    this.view.value = { ...this.view.value, node };
    this.#slot.save(storedView(this.view.value), false);
  }
}
