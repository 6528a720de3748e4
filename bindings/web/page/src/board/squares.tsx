import { useState } from "preact/hooks";
import { type Geometry, type Placement, type Point, isDark } from "./geometry";

/** How a square can be marked, and what a screen reader says of it. */
const MARKS = {
  last: "last move",
  selected: "",
  premove: "your next move",
  target: "legal move",
  check: "in check",
};

export type Marks = Partial<Record<keyof typeof MARKS, readonly (string | undefined)[]>>;

const STEPS: Partial<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

interface Props {
  geometry: Geometry;
  placement: Placement;
  marks: Marks;
  onActivate: (square: string) => void;
}

/** The squares, as a grid with one tab stop, in which the arrow keys move and Enter acts. */
export function Squares({ geometry, placement, marks, onActivate }: Props) {
  const [cursor, setCursor] = useState("a1");

  function onKeyDown(event: KeyboardEvent) {
    const step = STEPS[event.key];
    if (step && !event.altKey) {
      const { x, y } = geometry.corner(cursor);
      const next = geometry.squareAt({ x: x + step.x, y: y + step.y }) ?? cursor;
      (event.currentTarget as Element).querySelector<HTMLElement>(`[data-square=${next}]`)?.focus();
    } else if (event.key === "Enter" || event.key === " ") onActivate(cursor);
    else return;
    event.preventDefault();
  }

  function cell(square: string, isLeft: boolean, isBottom: boolean) {
    const piece = placement[square];
    const marked = (Object.keys(MARKS) as (keyof Marks)[]).filter((mark) => marks[mark]?.includes(square));
    const words = [square, piece ? `${piece.color} ${piece.kind}` : "empty", ...marked.map((mark) => MARKS[mark])];
    return (
      <div
        key={square}
        role="gridcell"
        class={["square", isDark(square) ? "dark" : "light", piece && "occupied", ...marked].filter(Boolean).join(" ")}
        data-square={square}
        tabIndex={square === cursor ? 0 : -1}
        aria-label={words.filter(Boolean).join(", ")}
        aria-selected={marked.includes("selected")}
        onFocus={() => setCursor(square)}
        // Only a screen reader's click gets here: the board captures every real pointer.
        onClick={(event) => event.detail === 0 && onActivate(square)}
      >
        {isLeft && <span class="rank" data-text={square[1]} />}
        {isBottom && <span class="file" data-text={square[0]} />}
      </div>
    );
  }

  return (
    <div class="squares" role="grid" aria-label={`Board, from ${geometry.bottom}'s side`} onKeyDown={onKeyDown}>
      {geometry.rows().map((row, y) => (
        <div key={row[0]?.[1]} role="row">
          {row.map((square, x) => cell(square, x === 0, y === geometry.ranks - 1))}
        </div>
      ))}
    </div>
  );
}
