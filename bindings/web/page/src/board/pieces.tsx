import type { ReadonlySignal } from "@preact/signals";
import type { Piece } from "pentachess";
import { useMemo, useRef } from "preact/hooks";
import { Figure } from "./figure";
import { type Geometry, type Placement, type Point, distance } from "./geometry";
import type { Drag } from "./gestures";

/** A piece that keeps its element from one position to the next, so that it slides. */
interface Sprite {
  id: number;
  piece: Piece;
  square: string;
  state: "still" | "moved" | "gone";
}

let nextId = 0;

/** Pairs each piece with the nearest like one of the last position. Those left over fade away. */
function follow(before: Sprite[], placement: Placement): Sprite[] {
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

interface Props {
  placement: Placement;
  geometry: Geometry;
  drag: ReadonlySignal<Drag | undefined>;
}

const at = ({ x, y }: Point) => ({ transform: `translate(${x * 100}%, ${y * 100}%)` });

/** The pieces, in a layer above the squares. Only this layer is drawn again during a drag. */
export function Pieces({ placement, geometry, drag }: Props) {
  const last = useRef<Sprite[]>([]);
  const sprites = useMemo(() => (last.current = follow(last.current, placement)), [placement]);
  const held = drag.value;
  const heldPiece = held && placement[held.from];
  const over = held && geometry.squareAt(held.point);
  return (
    <div class="pieces" aria-hidden="true">
      {over && <div class="drop-target" style={at(geometry.corner(over))} />}
      {heldPiece && (
        <div class="ghost" style={at(geometry.corner(held.from))}>
          <Figure piece={heldPiece} />
        </div>
      )}
      {sprites.map(({ id, piece, square, state }) => {
        const isHeld = held?.from === square && state !== "gone";
        const corner = isHeld ? { x: held.point.x - 0.5, y: held.point.y - 0.5 } : geometry.corner(square);
        return (
          <div key={id} class={`piece ${isHeld ? "held" : state}`} style={at(corner)}>
            <Figure piece={piece} />
          </div>
        );
      })}
    </div>
  );
}
