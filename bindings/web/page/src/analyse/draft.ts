// A position that is being set up, and so need not be legal yet.

import { type Board, type Color, type Piece, type Variant, describeVariant } from "pentachess";
import { type Placement, placementField } from "../board/geometry";
import { parseVariant } from "../chess/variants";
import { COLORS } from "../chess/words";
import type { Format } from "../store/records";
import { fieldsOf } from "../store/storage";

export const PIECE_KINDS = ["king", "queen", "rook", "bishop", "knight", "pawn"] as const;

export interface Draft {
  variant: Variant;
  placement: Placement;
  turn: Color;
  castling: string;
  /** The rest of the FEN: en passant and the move counters, which hold only until something is changed. */
  rest: string;
  /** It is still the position that the editor opened with. */
  isUntouched?: boolean;
}

export function draftOf({ variant, pieces, turn, fen }: Board): Draft {
  const [, , castling = "", ...rest] = fen.split(" ");
  return { variant, placement: pieces, turn, castling: castling.replace("-", ""), rest: rest.join(" ") };
}

export function fenOf({ variant, placement, turn, castling, rest }: Draft): string {
  return `${placementField(placement, describeVariant(variant))} ${turn.charAt(0)} ${castling || "-"} ${rest}`;
}

function parsePiece(value: unknown): Piece {
  const fields = fieldsOf(value);
  const [color, kind] = [
    COLORS.find((each) => each === fields.color),
    PIECE_KINDS.find((each) => each === fields.kind),
  ];
  if (!color || !kind) throw new Error("its record is damaged");
  return { color, kind };
}

/** There is no draft while the editor is closed. */
export const DRAFT_FORMAT: Format<Draft | undefined> = {
  kind: "position",
  parse({ variant, placement, turn, castling, rest, isUntouched }) {
    if (variant === undefined) return undefined;
    const pieces = Object.entries(fieldsOf(placement)).map(([square, piece]) => [square, parsePiece(piece)]);
    return {
      variant: parseVariant(variant),
      placement: Object.fromEntries(pieces),
      turn: turn === "black" ? turn : "white",
      castling: String(castling),
      rest: String(rest),
      isUntouched: isUntouched === true,
    };
  },
  serialize: (draft) => ({ ...draft }),
  isBlank: (draft) => !draft || draft.isUntouched === true || Object.keys(draft.placement).length === 0,
};
