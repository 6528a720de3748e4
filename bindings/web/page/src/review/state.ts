import { computed, signal } from "@preact/signals";
import { type Color, type Engine, type PgnGame, type Review, type Verdict, writePgn } from "pentachess";
import { parseStoredGame } from "../analyse/state";
import { Tree, type View, lineTo } from "../chess/tree";
import { begin } from "../engine";
import { type Format, OpenRecord } from "../store/records";
import { announce } from "../ui/notices";

/** For each position. A count of nodes gives every device the same verdicts. */
const NODES = 100_000;

interface Subject {
  /** Without the review's own notes, which are worked out again after a reload. */
  game: PgnGame;
  line: string[];
  side: Color;
  /** It is one of the user's own games, and saved as such. Any other is saved as an analysis. */
  isPlayed: boolean;
}

const FORMAT: Format<Subject | undefined> = {
  kind: "analysis",
  identity: "pgn",
  parse: (data) => (data.pgn ? { ...parseStoredGame(data), isPlayed: data.isPlayed === true } : undefined),
  serialize(subject) {
    if (!subject) return {};
    const { game, ...place } = subject;
    return { pgn: writePgn(game), ...place };
  },
  isBlank: (subject) => !subject || subject.isPlayed,
};

/** The game under review, and what the engine has said of it so far. */
export class ReviewState {
  readonly #record = new OpenRecord("review", FORMAT, undefined);
  readonly #found = signal<{ game?: PgnGame; verdicts: Verdict[]; result?: Review }>({ verdicts: [] });
  readonly game = computed(() => this.#record.value?.game);
  readonly verdicts = computed(() => (this.#found.value.game === this.game.value ? this.#found.value.verdicts : []));
  /** Missing until the review is done. */
  readonly result = computed(() => (this.#found.value.game === this.game.value ? this.#found.value.result : undefined));
  readonly #tree = computed(() => {
    const game = this.result.value?.pgn ?? this.game.value;
    return game && new Tree(game);
  });

  /** Of the annotated game, once the review is done. */
  readonly view = computed<View | undefined>(() => {
    const [subject, tree] = [this.#record.value, this.#tree.value];
    return subject && tree && { tree, node: tree.find(subject.line) ?? tree.root, side: subject.side };
  });

  get isImported(): boolean {
    return this.#record.value?.isPlayed === false;
  }

  start(game: PgnGame, side: Color, { line = [], isPlayed = false }: Partial<Subject>) {
    this.#record.start({ game, line, side, isPlayed });
  }

  /** Turns to another place in the game, or to the other side. */
  show({ node, side }: View) {
    const subject = this.#record.value;
    if (subject) this.#record.adjust({ ...subject, line: lineTo(node), side });
  }

  /** Review then turns to the game in progress again. */
  closePlayedGame() {
    if (this.#record.value?.isPlayed) this.#record.start(undefined);
  }

  async run(game: PgnGame, engine: Engine, abort: AbortSignal) {
    const task = await begin(engine, abort, {}, () => engine.review(game, { nodes: NODES }));
    const verdicts = [];
    for await (const verdict of task) {
      verdicts.push(verdict);
      if (!abort.aborted) this.#found.value = { game, verdicts: [...verdicts] };
    }
    const result = await task.result;
    if (!result || this.game.peek() !== game) return;
    // What was found later in the game can change the verdicts that were streamed.
    this.#found.value = { game, verdicts: result.verdicts, result };
    announce("The review is ready.");
  }
}
