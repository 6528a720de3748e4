import type { Color, Move } from "pentachess";
import { useLayoutEffect, useRef } from "preact/hooks";
import { capitalized } from "../chess/words";
import { Figure } from "./figure";
import type { Geometry } from "./geometry";

const ORDER = ["queen", "knight", "rook", "bishop"] as const;

interface Props {
  moves: Move[];
  color: Color;
  geometry: Geometry;
  onChoose: (move: Move) => void;
  onCancel: () => void;
}

/** The pieces that a pawn may become, in a column from its square. */
export function Promotion({ moves, color, geometry, onChoose, onCancel }: Props) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const before = document.activeElement;
    element.current?.querySelector("button")?.focus({ preventScroll: true });
    return () => {
      if (before instanceof HTMLElement) before.focus({ preventScroll: true });
    };
  }, []);

  // A tap on the last rank opens this under the finger, whose click must not choose the queen.
  const isPressed = useRef(false);
  const isMeant = (event: MouseEvent) => isPressed.current || event.detail === 0;

  const offers = ORDER.flatMap((kind) =>
    moves.filter((move) => move.promotion === kind).map((move) => ({ kind, move })),
  );
  return (
    <div
      ref={element}
      class="promotion"
      role="dialog"
      aria-label="Promote to"
      onPointerDown={() => (isPressed.current = true)}
      onClick={(event) => event.target === element.current && isMeant(event) && onCancel()}
      onKeyDown={(event) => event.key === "Escape" && onCancel()}
    >
      {offers.map(({ kind, move }, i) => {
        const { x, y } = geometry.corner(move.to);
        const style = { transform: `translate(${x * 100}%, ${(y === 0 ? i : y - i) * 100}%)` };
        return (
          <button
            key={kind}
            type="button"
            style={style}
            aria-label={capitalized(kind)}
            onClick={(event) => isMeant(event) && onChoose(move)}
          >
            <Figure piece={{ color, kind }} />
          </button>
        );
      })}
    </div>
  );
}
