import { computed, signal } from "@preact/signals";
import { type Variant, variants } from "pentachess";
import { VARIANT_TITLES } from "../chess/words";
import { read, write } from "../store/storage";
import { puzzlesOf } from "./collection";

function storedSolved(): string[] {
  const { solved } = read("localStorage", "puzzles");
  return Array.isArray(solved) ? solved.map(String) : [];
}

/** Which puzzle is open, and which are solved. Those are known by their FEN, which outlasts a new collection. */
export class Course {
  readonly variant = signal<Variant>("hpmini");
  readonly puzzles = computed(() => puzzlesOf(this.variant.value));
  readonly index = signal(0);
  readonly solved = signal(new Set(storedSolved()));

  constructor() {
    const own = read("sessionStorage", "puzzle");
    const { variant, fen } = own.fen ? own : read("localStorage", "puzzle");
    this.variant.value = variants().find(({ name }) => name === variant)?.name ?? "hpmini";
    const index = this.puzzles.value.findIndex((puzzle) => puzzle.fen === fen);
    this.index.value = index < 0 ? this.#firstUnsolved(this.variant.value) : index;
  }

  /** Opens a puzzle by its number from 1, or else the easiest that is unsolved. */
  open(variant: Variant, number = this.#firstUnsolved(variant) + 1) {
    const puzzles = puzzlesOf(variant);
    const puzzle = puzzles[number - 1];
    if (!puzzle) throw new Error(`the puzzles of ${VARIANT_TITLES[variant]} have the numbers 1 to ${puzzles.length}`);
    this.variant.value = variant;
    this.index.value = number - 1;
    for (const area of ["sessionStorage", "localStorage"] as const) write(area, "puzzle", { variant, fen: puzzle.fen });
  }

  markSolved(fen: string) {
    // Read again, for what another tab has solved meanwhile.
    this.solved.value = new Set([...storedSolved(), ...this.solved.value, fen]);
    write("localStorage", "puzzles", { solved: [...this.solved.value] });
  }

  #firstUnsolved(variant: Variant): number {
    return Math.max(
      0,
      puzzlesOf(variant).findIndex(({ fen }) => !this.solved.value.has(fen)),
    );
  }
}
