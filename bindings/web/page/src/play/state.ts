import { computed, effect, signal, untracked } from "@preact/signals";
import { Board, type Color, type Move } from "pentachess";
import { endingWords, other } from "../chess/words";
import { engine, failure } from "../engine";
import { type Entry, OpenRecord, latest } from "../store/records";
import { announce } from "../ui/notices";
import { soundMove } from "../ui/sound";
import { GAME_FORMAT, type Game, type Setup, type Termination, boardOf, headline, pgnOf } from "./game";
import { scatterQueen } from "./set-games";

export const TICK_MS = 100;
/** A browser can be killed without warning, and then this much of the time spent is given back. */
const SAVE_CLOCK_MS = 1000;

function newGame({ variant, startFen, color, opponent, timeControl }: Setup): Game {
  return { variant, startFen, color, opponent, timeControl, moves: [], clocks: [], spent: 0, ending: null };
}

function firstGame(): Game {
  const { variant, startFen } = new Board("hpmini");
  return newGame({
    variant,
    startFen,
    color: "white",
    opponent: { kind: "ladder", level: 2, seconds: 1 },
    timeControl: null,
  });
}

/** False while the tab is hidden, closing, or kept by the browser for the Back button. */
const isPageShown = signal(!document.hidden);
document.addEventListener("visibilitychange", () => (isPageShown.value = !document.hidden));
addEventListener("pagehide", () => (isPageShown.value = false));
addEventListener("pageshow", () => (isPageShown.value = !document.hidden));

/** The game in progress, with its clocks. */
export class GameState {
  readonly record = new OpenRecord("game", GAME_FORMAT, firstGame(), latest("game"));
  readonly #moves = computed(() => this.game.moves);
  /** The same object until the moves change, whatever happens to the clocks. */
  readonly board = computed(() => boardOf({ ...this.record.peek(), moves: this.#moves.value }));
  readonly #outcome = computed<Termination | null>(() => {
    const board = this.board.value;
    return board.outcome && { winner: board.outcome.winner, reason: endingWords(board) };
  });
  readonly ending = computed(() => this.game.ending ?? this.#outcome.value);
  readonly pgn = computed(() => pgnOf(this.record.peek(), this.board.value, this.ending.value));
  /** The side that has been asked whether it resigns. */
  readonly resigning = signal<Color | undefined>(undefined);
  readonly isOnScreen = signal(false);
  /** A game's clocks run in one tab only, the one in which it was last played. */
  readonly #isPlayedHere = signal(this.record.isWriter);
  /** When the time in `game.spent` was counted, if a clock runs. */
  #since: number | undefined;

  constructor() {
    const isRunning = computed(() => {
      const isWaiting = this.isEnginesTurn && (!engine.value || failure.value !== undefined);
      return this.#isTimed && !this.isPaused && !isWaiting && this.isOnScreen.value && isPageShown.value;
    });
    effect(() => (isRunning.value ? this.#runClock() : undefined));
  }

  get game(): Game {
    return this.record.value;
  }

  get isEnginesTurn(): boolean {
    const { opponent, color } = this.game;
    return opponent.kind !== "friend" && this.board.value.turn !== color && !this.ending.value;
  }

  /** The clocks start after the first move. */
  get #isTimed(): boolean {
    return this.game.timeControl !== null && this.game.moves.length > 0 && !this.ending.value;
  }

  get isPaused(): boolean {
    return this.#isTimed && !this.#isPlayedHere.value;
  }

  start(setup: Setup) {
    this.#replace(() => this.record.start(newGame(setup)));
    announce(`New game. ${setup.opponent.kind === "friend" ? "Two players." : `You play ${setup.color}.`}`);
  }

  playAgain() {
    const { opponent, startFen } = this.game;
    this.start({ ...this.game, startFen: opponent.kind === "queen" ? scatterQueen() : startFen });
  }

  open(entry: Entry) {
    // The tab's own copy has the latest clocks.
    const { key, stamp } = this.record.saved;
    if (entry.key === key && entry.stamp === stamp && this.record.isWriter) return;
    this.#replace(() => this.record.open(entry));
  }

  /** Takes over the clocks, with the time that another tab has spent on this move meanwhile. */
  resume() {
    if (!this.isPaused) return;
    const { moves, spent } = this.game;
    const { saved } = this.record;
    const isSameMove = String(saved.data.moves) === String(moves) && !saved.data.ending;
    this.#replace(() => {
      if (isSameMove) this.record.open(saved);
      this.record.change({ ...this.game, moves, spent: Math.max(spent, this.game.spent) });
    });
  }

  play({ uci }: Move) {
    this.resume();
    if (this.#checkFlag() || this.ending.value) return;
    const { moves, clocks, timeControl } = this.game;
    const left = timeControl ? [Math.round(this.timeLeft(this.board.value.turn)) + timeControl.increment] : [];
    this.#countFromNow();
    this.record.change({ ...this.game, moves: [...moves, uci], clocks: [...clocks, ...left], spent: 0 });
    this.#isPlayedHere.value = true;
    soundMove(this.board.value);
    this.#announceEnding();
  }

  flip() {
    this.record.adjust({ ...this.game, isFlipped: !this.game.isFlipped });
  }

  /** How many moves a take-back removes: back to the user's last turn, or none to undo a resignation. */
  get #takeBackLength(): number {
    const { opponent, color, ending } = this.game;
    if (ending) return 0;
    return opponent.kind !== "friend" && this.board.value.turn === color ? 2 : 1;
  }

  get canTakeBack(): boolean {
    return this.#takeBackLength <= this.game.moves.length;
  }

  takeBack() {
    const { moves, clocks, ending, spent } = this.game;
    const kept = moves.length - this.#takeBackLength;
    // Only a fallen flag needs the time of its move back, or it would fall again.
    const isResigned = ending !== null && this.timeLeft(this.board.value.turn) > 0;
    const earlier = { moves: moves.slice(0, kept), clocks: clocks.slice(0, kept), spent: isResigned ? spent : 0 };
    this.#replace(() => this.record.remove({ ...this.game, ...earlier, ending: null }));
    announce(`Taken back. It is ${this.board.value.turn}'s move.`);
  }

  get canUndo(): boolean {
    return this.record.canUndo;
  }

  undo() {
    this.#replace(() => this.record.undo());
  }

  askToResign() {
    this.resigning.value = this.game.opponent.kind === "friend" ? this.board.value.turn : this.game.color;
  }

  resign(side: Color) {
    this.#end({ winner: other(side), reason: "resignation" });
  }

  timeLeft(side: Color): number {
    const { clocks, timeControl } = this.game;
    const isToMove = side === this.board.value.turn;
    const atLastMove = clocks.at(isToMove ? -2 : -1) ?? timeControl?.base ?? Infinity;
    return Math.max(0, atLastMove - (isToMove ? this.#spent : 0));
  }

  get #spent(): number {
    return this.record.peek().spent + (this.#since === undefined ? 0 : performance.now() - this.#since);
  }

  #countFromNow() {
    if (this.#since !== undefined) this.#since = performance.now();
  }

  /** Returns what stops it. */
  #runClock(): () => void {
    this.#since = performance.now();
    const timer = setInterval(() => {
      this.#isPlayedHere.value = this.record.isWriter;
      if (this.#since === undefined || this.#checkFlag()) return;
      if (performance.now() - this.#since >= SAVE_CLOCK_MS) this.#saveClock();
    }, TICK_MS);
    return () => {
      clearInterval(timer);
      // Once another tab has the game, the time since the last tick is that tab's to count.
      if (!this.ending.peek() && this.record.isWriter) untracked(() => this.#saveClock());
      this.#since = undefined;
    };
  }

  #saveClock() {
    const spent = Math.ceil(this.#spent);
    this.#countFromNow();
    this.record.adjust({ ...this.game, spent });
  }

  /** Stops the clock of the game that is open, and puts another game or version in its place. */
  #replace(put: () => void) {
    this.#isPlayedHere.value = false;
    this.resigning.value = undefined;
    put();
    this.#isPlayedHere.value = this.record.isWriter;
  }

  /** Ends the game if the side to move has run out of time, and says whether it did. */
  #checkFlag(): boolean {
    const { turn, canMate } = this.board.value;
    if (this.ending.value || this.timeLeft(turn) > 0) return false;
    const winner = canMate[other(turn)] ? other(turn) : null;
    this.#end({ winner, reason: winner ? "time ran out" : "time ran out, but the other side cannot mate" });
    return true;
  }

  #end(ending: Termination) {
    this.resume();
    this.#replace(() => this.record.change({ ...this.game, ending }));
    this.#announceEnding();
  }

  #announceEnding() {
    const ending = this.ending.value;
    if (ending) announce(`Game over: ${ending.reason}. ${headline(this.game, ending)}`);
  }
}
