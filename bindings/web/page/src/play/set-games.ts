// The two historical games on 8x8 in which the user defends with a lone king.

import { Board, type Piece } from "pentachess";
import { Geometry, placementField } from "../board/geometry";

export const ARMY_FEN = "4k3/8/8/8/8/8/PPPPPPPP/RNBQKBNR w KQ - 0 1";

const SHAPE = { files: 8, ranks: 8 };
const PIECES: Piece[] = [
  { color: "white", kind: "king" },
  { color: "white", kind: "queen" },
  { color: "black", kind: "king" },
];

/** Queen and king against king, scattered until the core accepts the position and the user will get to move. */
export function scatterQueen(): string {
  for (;;) {
    const squares = new Geometry(SHAPE, "white").rows().flat();
    const draw = () => squares.splice(Math.floor(Math.random() * squares.length), 1).join("");
    const placement = Object.fromEntries(PIECES.map((piece) => [draw(), piece]));
    try {
      const { fen, legalMoves } = new Board("chess", `${placementField(placement, SHAPE)} w - - 0 1`);
      if (!legalMoves.some(({ san }) => san.endsWith("#"))) return fen;
    } catch {
      continue;
    }
  }
}
