import { signal } from "@preact/signals";
import type { Color, Engine, PgnGame, Review, Verdict } from "pentachess";
import { Tree, lineTo } from "../chess/tree";
import { begin } from "../engine";
import type { View } from "../share/link";
import { read, write } from "../store/storage";
import { parseView, storedView } from "../store/view";
import { announce } from "../ui/notices";

/** For each position. A count of nodes gives every device the same verdicts. */
const NODES = 100_000;

/** The game under review, and what the engine has said of it so far. */
export class Inquest {
  /** As it was before the review. */
  readonly game = signal<PgnGame | undefined>(undefined);
  /** Of the annotated game, once the review is done. */
  readonly view = signal<View | undefined>(undefined);
  readonly verdicts = signal<Verdict[]>([]);
  readonly summary = signal<Review["summary"] | undefined>(undefined);
  /** Stored without the review's own notes, which would be added again after a reload. */
  #record = {};

  constructor() {
    try {
      this.start(parseView(read("sessionStorage", "review")));
    } catch {
      // This tab has reviewed nothing yet.
    }
  }

  start(view: View) {
    this.game.value = view.tree.toGame();
    this.verdicts.value = [];
    this.summary.value = undefined;
    this.#record = storedView(view);
    this.show(view);
  }

  /** Turns to another place in the game, or to the other side. */
  show(view: View) {
    this.view.value = view;
    write("sessionStorage", "review", { ...this.#record, line: lineTo(view.node), side: view.side });
  }

  /** Review then turns to the game in progress again. */
  forget() {
    this.game.value = this.view.value = undefined;
    write("sessionStorage", "review", {});
  }

  startGame(game: PgnGame, side: Color) {
    const tree = new Tree(game);
    this.start({ tree, node: tree.root, side });
  }

  async run(game: PgnGame, engine: Engine, abort: AbortSignal) {
    const task = await begin(engine, abort, {}, () => engine.review(game, { nodes: NODES }));
    const verdicts = [];
    for await (const verdict of task) {
      verdicts.push(verdict);
      if (!abort.aborted && this.game.peek() === game) this.verdicts.value = [...verdicts];
    }
    const [review, view] = [await task.result, this.view.peek()];
    if (!review || !view || this.game.peek() !== game) return;
    const tree = new Tree(review.pgn);
    this.view.value = { ...view, tree, node: tree.find(lineTo(view.node)) ?? tree.root };
    this.summary.value = review.summary;
    announce("The review is ready.");
  }
}
