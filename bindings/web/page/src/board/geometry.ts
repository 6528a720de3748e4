import type { Color, Piece } from "pentachess";

export type Placement = Readonly<Record<string, Piece>>;

/** A place on the drawn board, in squares from its top left corner. */
export interface Point {
  x: number;
  y: number;
}

/** Where each square is drawn, on a board of some size seen from one side. */
export class Geometry {
  readonly size: number;
  readonly bottom: Color;

  constructor(size: number, bottom: Color) {
    this.size = size;
    this.bottom = bottom;
  }

  corner(square: string): Point {
    const [file, rank] = fileAndRank(square);
    return this.bottom === "white" ? { x: file, y: this.size - 1 - rank } : { x: this.size - 1 - file, y: rank };
  }

  centre(square: string): Point {
    const { x, y } = this.corner(square);
    return { x: x + 0.5, y: y + 0.5 };
  }

  squareAt(point: Point): string | undefined {
    const [x, y] = [Math.floor(point.x), Math.floor(point.y)];
    if (Math.min(x, y) < 0 || Math.max(x, y) >= this.size) return undefined;
    return this.bottom === "white" ? squareName(x, this.size - 1 - y) : squareName(this.size - 1 - x, y);
  }

  /** The squares in reading order. */
  rows(): string[][] {
    const steps = [...Array(this.size).keys()];
    return steps.map((y) => steps.flatMap((x) => this.squareAt({ x, y }) ?? []));
  }
}

function squareName(file: number, rank: number): string {
  return `${String.fromCharCode(97 + file)}${rank + 1}`;
}

function fileAndRank(square: string): [number, number] {
  return [square.charCodeAt(0) - 97, Number(square[1]) - 1];
}

export function isDark(square: string): boolean {
  const [file, rank] = fileAndRank(square);
  return (file + rank) % 2 === 0;
}

export function distance(a: string, b: string): number {
  const [[fileA, rankA], [fileB, rankB]] = [fileAndRank(a), fileAndRank(b)];
  return Math.hypot(fileA - fileB, rankA - rankB);
}

function letter({ color, kind }: Piece): string {
  const small = kind === "knight" ? "n" : kind.charAt(0);
  return color === "white" ? small.toUpperCase() : small;
}

/** The first field of a FEN, for pieces placed anyhow. Whether they make a position is for the core to say. */
export function placementField(placement: Placement, size: number): string {
  const symbol = (piece?: Piece) => (piece ? letter(piece) : "1");
  const ranks = new Geometry(size, "white")
    .rows()
    .map((row) => row.map((square) => symbol(placement[square])).join(""));
  return ranks.join("/").replaceAll(/1+/g, (run) => String(run.length));
}
