import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { type Arrow, Arrows } from "./arrows";
import type { Geometry, Placement } from "./geometry";
import { type Handlers, useGestures } from "./gestures";
import { Pieces } from "./pieces";
import { type Marks, Squares } from "./squares";

interface Props extends Handlers {
  geometry: Geometry;
  placement: Placement;
  marks?: Marks;
  arrows?: Arrow[] | undefined;
  /** Drawn over the board. */
  children?: ComponentChildren;
}

/** A board that knows nothing of moves: squares, pieces and arrows, and what was touched. */
export function Surface({ geometry, placement, marks = {}, arrows = [], children, ...handlers }: Props) {
  const { drag, drawn, events } = useGestures(geometry, handlers);
  useEffect(() => {
    drawn.value = [];
  }, [drawn, placement]);

  function activate(square: string) {
    handlers.onPress(square);
    handlers.onTap?.(square);
  }

  return (
    <div class="board">
      <div key={`${geometry.files}x${geometry.ranks}`} class="surface" {...events}>
        <Squares geometry={geometry} placement={placement} marks={marks} onActivate={activate} />
        <Pieces key={geometry.bottom} geometry={geometry} placement={placement} drag={drag} />
        <Arrows geometry={geometry} arrows={[...arrows, ...drawn.value]} />
      </div>
      {children}
    </div>
  );
}
