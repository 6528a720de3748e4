import type { ReadonlySignal } from "@preact/signals";
import { useMemo, useRef } from "preact/hooks";
import { Figure } from "./figure";
import type { Geometry, Placement, Point } from "./geometry";
import type { Drag } from "./gestures";
import { type Sprite, follow } from "./sprites";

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
