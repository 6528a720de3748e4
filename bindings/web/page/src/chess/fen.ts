import type { Piece } from "pentachess";
import { Geometry, type Placement } from "../board/geometry";

function letter({ color, kind }: Piece): string {
  const small = kind === "knight" ? "n" : kind.charAt(0);
  return color === "white" ? small.toUpperCase() : small;
}

/** The first field of a FEN, for men placed anyhow. Whether they make a position is for the core to say. */
export function placementField(placement: Placement, size: number): string {
  const symbol = (piece?: Piece) => (piece ? letter(piece) : "1");
  const ranks = new Geometry(size, "white")
    .rows()
    .map((row) => row.map((square) => symbol(placement[square])).join(""));
  return ranks.join("/").replaceAll(/1+/g, (run) => String(run.length));
}
