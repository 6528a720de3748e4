// The project's own pieces, each on a square of 100 by 100.

import type { Piece } from "pentachess";

interface Shape {
  /** Filled and outlined, from back to front. */
  parts: string[];
  /** Lines drawn on top, in the colour that shows against the fill. */
  lines: string;
}

const ball = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
const band = (y: number, width: number) =>
  `M${54 - width / 2} ${y}h${width - 8}a4 4 0 0 1 0 8h${8 - width}a4 4 0 0 1 0-8z`;
const base = (width: number) => `M${50 - width / 2} 88v-3a8 8 0 0 1 8-8h${width - 16}a8 8 0 0 1 8 8v3z`;

const SHAPES = {
  pawn: {
    parts: ["M43 50c0 12-3 21-10 27h34c-7-6-10-15-10-27z", ball(50, 33, 12.5), band(43, 30), base(50)],
    lines: "",
  },
  knight: {
    parts: [
      "M31 77c0-13 15-18 18-31-4 4-9 5-14 7-4 2-5 8-10 8-5 0-11-4-11-10 0-5 7-12 11-20 2-4 5-7 9-9l-1-11c5 1 9 4 12 8 22 0 33 22 29 58z",
      base(60),
    ],
    lines: "M34.5 32.5l-1.5 2.5M21 51l-.5 1M54 27c10 6 14 22 13 42M32 77h36",
  },
  bishop: {
    parts: [
      "M42 65c0 5-3 9-8 12h32c-5-3-8-7-8-12z",
      "M50 19c11 8 19 17 19 27 0 6-3 11-8 14H39c-5-3-8-8-8-14 0-10 8-19 19-27z",
      ball(50, 15, 5),
      band(59, 36),
      base(58),
    ],
    lines: "M50 34v16M43 41h14M41 59h18M39 77h22",
  },
  rook: {
    parts: ["M35 39h30l3 31H32z", "M26 16h11v8h7.5v-8h11v8H63v-8h11v16l-9 8H35l-9-8z", band(69, 46), base(60)],
    lines: "M38 40h24M37 69h26M33 77h34",
  },
  queen: {
    parts: [
      "M30 70L15 32l17 18-1-28 13 25 6-29 6 29 13-25-1 28 17-18-15 38z",
      ...[ball(14, 29, 5), ball(30.5, 19, 5), ball(50, 15, 5), ball(69.5, 19, 5), ball(86, 29, 5)],
      band(69, 48),
      base(62),
    ],
    lines: "M35 61q15-5 30 0M34 69h32M32 77h36",
  },
  king: {
    parts: [
      "M47 8h6v6h6v6h-6v11h-6V20h-6v-6h6z",
      "M50 28c6 0 10 4 10 10 0 7-6 14-10 22-4-8-10-15-10-22 0-6 4-10 10-10z",
      "M30 70c-3-8-15-13-15-23 0-7 6-12 14-12 10 0 18 9 21 20 3-11 11-20 21-20 8 0 14 5 14 12 0 10-12 15-15 23z",
      band(69, 48),
      base(62),
    ],
    lines: "M50 56v12M34 69h32M32 77h36",
  },
} satisfies Record<string, Shape>;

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
