import { computed, signal } from "@preact/signals";
import { Board, type Color, type Move } from "pentachess";
import { other } from "../chess/words";
import { type Entry, Slot } from "../store/slot";
import { announce } from "../ui/notices";
import { soundMove } from "../ui/sound";
import { type Ending, type Game, type Setup, boardOf, headline, parseGame } from "./game";

const newGame = (setup: Setup): Game => ({ ...setup, moves: [], clocks: [], spent: 0, ending: null });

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

/** The game in progress, with its clocks. Every change is saved. */
export class Contest {
  readonly #slot = new Slot("game");
  readonly game = signal(this.#slot.restore(parseGame) ?? firstGame());
  readonly board = computed(() => boardOf(this.game.value));
  readonly ending = computed<Ending | null>(() => this.game.value.ending ?? this.board.value.outcome);
  /** Time spent on this move before the clock was last started, and when that was. */
  #spent = this.game.peek().spent;
  #since: number | undefined;

  get isEnginesTurn(): boolean {
    const { opponent, color } = this.game.value;
    return opponent.kind !== "friend" && this.board.value.turn !== color && !this.ending.value;
  }

  start(setup: Setup) {
    this.#slot.startNew();
    this.#change(newGame(setup));
    announce(`New game. ${setup.opponent.kind === "friend" ? "Two players." : `You play ${setup.color}.`}`);
  }

  open(entry: Entry) {
    const game = parseGame(entry.data);
    this.#slot.adopt(entry);
    this.#show(game);
  }

  play({ uci }: Move) {
    if (this.checkFlag() || this.ending.value) return;
    const { moves, clocks, timeControl } = this.game.value;
    const left = timeControl ? [Math.round(this.timeLeft(this.board.value.turn)) + timeControl.increment] : [];
    this.#change({ ...this.game.value, moves: [...moves, uci], clocks: [...clocks, ...left], spent: 0 });
    soundMove(this.board.value);
    this.#announceEnding();
  }

  /** How many moves a take-back removes: back to the user's last turn, or none to undo a resignation. */
  get #takeBackLength(): number {
    const { opponent, color, ending } = this.game.value;
    if (ending) return 0;
    return opponent.kind !== "friend" && this.board.value.turn === color ? 2 : 1;
  }

  get canTakeBack(): boolean {
    return this.#takeBackLength <= this.game.value.moves.length;
  }

  takeBack() {
    const { moves, clocks } = this.game.value;
    const kept = moves.length - this.#takeBackLength;
    this.#change({
      ...this.game.value,
      moves: moves.slice(0, kept),
      clocks: clocks.slice(0, kept),
      spent: 0,
      ending: null,
    });
    announce(`Taken back. It is ${this.board.value.turn}'s move.`);
  }

  resign() {
    const { opponent, color } = this.game.value;
    this.#end({ winner: other(opponent.kind === "friend" ? this.board.value.turn : color), reason: "resignation" });
  }

  timeLeft(side: Color): number {
    const { clocks, timeControl } = this.game.value;
    const isToMove = side === this.board.value.turn;
    const atLastMove = clocks.at(isToMove ? -2 : -1) ?? timeControl?.base ?? Infinity;
    return Math.max(0, atLastMove - (isToMove ? this.#elapsed : 0));
  }

  get #elapsed(): number {
    return this.#spent + (this.#since === undefined ? 0 : performance.now() - this.#since);
  }

  runClock() {
    this.#since ??= performance.now();
  }

  stopClock() {
    this.rememberClock();
    this.#spent = this.#elapsed;
    this.#since = undefined;
  }

  /** So that a reload gives no time back. */
  rememberClock() {
    this.#slot.remember({ ...this.game.peek(), spent: Math.round(this.#elapsed) });
  }

  /** Ends the game if the side to move has run out of time, and says whether it did. */
  checkFlag(): boolean {
    const { turn, canMate } = this.board.value;
    if (this.ending.value || this.timeLeft(turn) > 0) return false;
    const winner = canMate[other(turn)] ? other(turn) : null;
    this.#end({ winner, reason: winner ? "time ran out" : "time ran out, but the other side cannot mate" });
    return true;
  }

  #end(ending: Ending) {
    this.#change({ ...this.game.value, spent: Math.ceil(this.#elapsed), ending });
    this.#announceEnding();
  }

  #announceEnding() {
    const ending = this.ending.value;
    if (ending) announce(`Game over: ${ending.reason}. ${headline(this.game.value, ending)}`);
  }

  #change(game: Game) {
    this.#show(game);
    this.#slot.save(game, game.moves.length === 0);
  }

  #show(game: Game) {
    this.#spent = game.spent;
    this.#since = undefined;
    this.game.value = game;
  }
}
