import type { Color, Piece } from "pentachess";

export type Placement = Readonly<Record<string, Piece>>;

/** A place on the drawn board, in squares from its top left corner. */
export interface Point {
  x: number;
  y: number;
}

export interface Shape {
  files: number;
  ranks: number;
}

export const isSameShape = (a: Shape, b: Shape) => a.files === b.files && a.ranks === b.ranks;

/** For the style of an element that draws a board. */
export const shapeStyle = ({ files, ranks }: Shape) => ({ "--files": files, "--ranks": ranks });

/** Where each square is drawn, on a board of some shape seen from one side. */
export class Geometry implements Shape {
  readonly files: number;
  readonly ranks: number;
  readonly bottom: Color;

  constructor({ files, ranks }: Shape, bottom: Color) {
    this.files = files;
    this.ranks = ranks;
    this.bottom = bottom;
  }

  corner(square: string): Point {
    const [file, rank] = fileAndRank(square);
    return this.bottom === "white" ? { x: file, y: this.ranks - 1 - rank } : { x: this.files - 1 - file, y: rank };
  }

  centre(square: string): Point {
    const { x, y } = this.corner(square);
    return { x: x + 0.5, y: y + 0.5 };
  }

  squareAt(point: Point): string | undefined {
    const [x, y] = [Math.floor(point.x), Math.floor(point.y)];
    if (Math.min(x, y) < 0 || x >= this.files || y >= this.ranks) return undefined;
    return this.bottom === "white" ? squareName(x, this.ranks - 1 - y) : squareName(this.files - 1 - x, y);
  }

  /** The squares in reading order. */
  rows(): string[][] {
    const [columns, rows] = [[...Array(this.files).keys()], [...Array(this.ranks).keys()]];
    return rows.map((y) => columns.flatMap((x) => this.squareAt({ x, y }) ?? []));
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
export function placementField(placement: Placement, shape: Shape): string {
  const symbol = (piece?: Piece) => (piece ? letter(piece) : "1");
  const ranks = new Geometry(shape, "white")
    .rows()
    .map((row) => row.map((square) => symbol(placement[square])).join(""));
  return ranks.join("/").replaceAll(/1+/g, (run) => String(run.length));
}
