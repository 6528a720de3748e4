import type { Piece } from "pentachess";
import { SHAPES } from "./shapes";

/** A picture of a piece, as large as its container. */
export function Figure({ piece }: { piece: Piece }) {
  const { parts, lines } = SHAPES[piece.kind];
  return (
    <svg class={`figure ${piece.color}`} viewBox="0 0 100 100" aria-hidden="true">
      {parts.map((part) => (
        <path key={part} d={part} />
      ))}
      <path class="engraving" d={lines} />
    </svg>
  );
}
