import type { Piece } from "pentachess";
import { type Placement, distance } from "./geometry";

/** A piece that keeps its element from one position to the next, so that it slides. */
export interface Sprite {
  id: number;
  piece: Piece;
  square: string;
  state: "still" | "moved" | "gone";
}

let nextId = 0;

/** Pairs each piece with the nearest like one of the last position. Those left over fade away. */
export function follow(before: Sprite[], placement: Placement): Sprite[] {
  const alike = (a: Piece, b: Piece | undefined) => a.color === b?.color && a.kind === b.kind;
  const shown = before.filter((sprite) => sprite.state !== "gone");
  const left = new Set(shown.filter((sprite) => !alike(sprite.piece, placement[sprite.square])));
  const sprites = shown.filter((sprite) => !left.has(sprite)).map((sprite): Sprite => ({ ...sprite, state: "still" }));
  const filled = new Set(sprites.map((sprite) => sprite.square));

  for (const [square, piece] of Object.entries(placement)) {
    if (filled.has(square)) continue;
    const [nearest] = [...left]
      .filter((sprite) => alike(sprite.piece, piece))
      .toSorted((a, b) => distance(a.square, square) - distance(b.square, square));
    if (nearest) left.delete(nearest);
    sprites.push({ id: nearest?.id ?? nextId++, piece, square, state: "moved" });
  }
  for (const sprite of left) sprites.push({ ...sprite, state: "gone" });
  // An element that changes its place in the document loses its transition.
  return sprites.toSorted((a, b) => a.id - b.id);
}
