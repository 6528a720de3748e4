import { computed, signal } from "@preact/signals";
import type { Variant } from "pentachess";
import { titleOf } from "../chess/variants";
import { read, write } from "../store/storage";
import { puzzlesOf, variantsWithPuzzles } from "./collection";

/** The puzzle that is open, and how far the user has come in it. */
interface Place {
  variant: Variant;
  index: number;
  /** How many moves of the solution are on the board. */
  plies: number;
  /** A move was given away, so the puzzle does not count as solved. */
  isHelped?: boolean;
  isFlipped?: boolean;
}

function storedSolved(): string[] {
  const { solved } = read("localStorage", "puzzles");
  return Array.isArray(solved) ? solved.map(String) : [];
}

/** Which puzzle is open, and which are solved. They are stored by their FEN, which outlasts a new collection. */
export class PuzzleProgress {
  readonly solved = signal(new Set(storedSolved()));
  readonly place = signal(this.#storedPlace());
  readonly #variant = computed(() => this.place.value.variant);
  readonly puzzles = computed(() => puzzlesOf(this.#variant.value));

  constructor() {
    addEventListener("storage", () => this.#addSolved());
  }

  /** Opens a puzzle by its number from 1, or else the easiest that is unsolved. */
  open(variant: Variant, number = this.#unsolvedFrom(variant, 0) + 1) {
    const puzzles = puzzlesOf(variant);
    if (puzzles.length === 0) throw new Error(`the page has no puzzles for ${titleOf(variant)}`);
    if (!puzzles[number - 1])
      throw new Error(`the puzzles of ${titleOf(variant)} have the numbers 1 to ${puzzles.length}`);
    this.update({ variant, index: number - 1, plies: 0, isHelped: false, isFlipped: false });
  }

  openPrevious() {
    const { variant, index } = this.place.value;
    this.open(variant, index || this.puzzles.value.length);
  }

  openNextUnsolved() {
    const { variant, index } = this.place.value;
    this.open(variant, this.#unsolvedFrom(variant, index + 1) + 1);
  }

  update(change: Partial<Place>) {
    this.place.value = { ...this.place.value, ...change };
    const { index, ...place } = this.place.value;
    const stored = { ...place, fen: this.puzzles.value[index]?.fen };
    for (const area of ["sessionStorage", "localStorage"] as const) write(area, "puzzle", stored);
  }

  markSolved(fen: string) {
    this.#addSolved(fen);
    write("localStorage", "puzzles", { solved: [...this.solved.value] });
  }

  /** Also those that another tab has solved. */
  #addSolved(...fens: string[]) {
    this.solved.value = new Set([...storedSolved(), ...this.solved.value, ...fens]);
  }

  /** It goes round the end, and gives `start` if all are solved. */
  #unsolvedFrom(variant: Variant, start: number): number {
    const puzzles = puzzlesOf(variant);
    const turned = [...puzzles.slice(start), ...puzzles.slice(0, start)];
    const ahead = turned.findIndex(({ fen }) => !this.solved.value.has(fen));
    return (start + Math.max(0, ahead)) % puzzles.length;
  }

  #storedPlace(): Place {
    const own = read("sessionStorage", "puzzle");
    const stored = own.fen ? own : read("localStorage", "puzzle");
    const variant = variantsWithPuzzles().find((name) => name === stored.variant) ?? "hpmini";
    const puzzles = puzzlesOf(variant);
    const index = puzzles.findIndex(({ fen }) => fen === stored.fen);
    if (index < 0) return { variant, index: this.#unsolvedFrom(variant, 0), plies: 0 };
    const plies = puzzles[index]?.line.slice(0, Number(stored.plies) || 0).length ?? 0;
    return { variant, index, plies, isHelped: stored.isHelped === true, isFlipped: stored.isFlipped === true };
  }
}
