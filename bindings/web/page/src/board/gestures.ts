import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Arrow } from "./arrows";
import type { Geometry, Point } from "./geometry";

export interface Drag {
  from: string;
  point: Point;
}

/** What a board does with taps and drags. Enter on a square is a press and a tap. */
export interface Handlers {
  /** Says whether the piece on the square may now be dragged. */
  onPress: (square: string) => boolean;
  /** The press ended on the square where it began. */
  onTap?: (square: string) => void;
  /** `to` is missing if the piece was dropped off the board. */
  onDrop: (from: string, to: string | undefined) => void;
}

interface Press {
  pointer: number;
  from: string;
  start: Point;
  action: "drag" | "draw" | "none";
}

/** A finger always wobbles; less than this much of a square is still a tap. */
const WOBBLE = 0.06;

/** Turns pointer events into presses, drags and, with the right button, the user's own arrows. */
export function useGestures(geometry: Geometry, handlers: Handlers) {
  const drag = useSignal<Drag | undefined>(undefined);
  const drawn = useSignal<Arrow[]>([]);
  const press = useRef<Press | undefined>(undefined);

  function locate(event: PointerEvent): Point {
    const { left, top, width } = (event.currentTarget as Element).getBoundingClientRect();
    const side = width / geometry.files;
    return { x: (event.clientX - left) / side, y: (event.clientY - top) / side };
  }

  function cancel() {
    press.current = drag.value = undefined;
  }

  function toggleArrow(from: string, to: string) {
    const others = drawn.value.filter((arrow) => arrow.from !== from || arrow.to !== to);
    drawn.value = others.length < drawn.value.length ? others : [...others, { from, to, kind: "drawn" }];
  }

  const events = {
    onPointerDown(event: PointerEvent) {
      const start = locate(event);
      const from = geometry.squareAt(start);
      if (!from || !event.isPrimary) return;
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      press.current = { pointer: event.pointerId, from, start, action: "draw" };
      if (event.button === 2) return;
      drawn.value = [];
      press.current.action = handlers.onPress(from) ? "drag" : "none";
    },
    onPointerMove(event: PointerEvent) {
      if (press.current?.pointer !== event.pointerId || press.current.action !== "drag") return;
      const [{ from, start }, point] = [press.current, locate(event)];
      if (drag.value || Math.hypot(point.x - start.x, point.y - start.y) > WOBBLE) drag.value = { from, point };
    },
    onPointerUp(event: PointerEvent) {
      if (press.current?.pointer !== event.pointerId) return;
      const [{ from, action }, to] = [press.current, geometry.squareAt(locate(event))];
      cancel();
      if (action === "draw") {
        if (to) toggleArrow(from, to);
      } else if (to === from) handlers.onTap?.(from);
      else if (action === "drag") handlers.onDrop(from, to);
    },
    onPointerCancel: cancel,
    onContextMenu(event: Event) {
      event.preventDefault();
      if (press.current?.action === "drag" && drag.value) cancel();
    },
    // The focus stays where it was, so that the arrow keys go on stepping through the game.
    onMouseDown(event: Event) {
      event.preventDefault();
    },
  };
  return { drag, drawn, events };
}
