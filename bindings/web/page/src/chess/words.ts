// The page's words for what the core tells it.

import type { Board, Color, Move, PgnGame, Score } from "pentachess";

export const COLORS = ["white", "black"] as const;

export const other = (color: Color): Color => (color === "white" ? "black" : "white");
export const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
export const sentence = (clause: string) => capitalized(clause).replace(/[^.?!]$/, "$&.");
export const counted = (count: number, one: string, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;
export const percent = (share: number) => `${Math.round(share * 100)}%`;
export const causeOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** Users' text, cut short enough to be quoted in a message. */
export const clipped = (text: string, length = 300) => (text.length > length ? `${text.slice(0, length)}…` : text);

export const problemOf = (error: unknown) => sentence(clipped(causeOf(error)));

/** White's winning chances, from those of one side. */
export const whiteChances = (chances: number, side: Color) => (side === "white" ? chances : 1 - chances);

/** The move that led to this board, as a screen reader should say it. */
export function spokenMove(board: Board): string {
  const move = board.history.at(-1);
  if (!move) return `Start position. ${capitalized(board.turn)} to move.`;
  const end = board.outcome?.reason ?? (board.checkers.length > 0 ? "check" : "");
  const parts = [action(move), move.promotion && `promotes to ${move.promotion}`, end].filter(Boolean);
  return `${capitalized(other(board.turn))} ${parts.join(", ")}.`;
}

function action({ san, piece, from, to, captured }: Move): string {
  if (san.startsWith("O-O")) return san.startsWith("O-O-O") ? "castles queenside" : "castles kingside";
  return captured ? `${piece} ${from} takes ${captured} on ${to}` : `${piece} ${from} to ${to}`;
}

/** Ends a sentence that suggests this move, which its two squares do not name in full. */
export const promotionWords = ({ promotion }: Move) => (promotion ? `, and promote to a ${promotion}` : "");

export const resultText = (result: string) => result.replaceAll("1/2", "½");

/** A score of the side to move, written from White's side. */
export function scoreText({ unit, value }: Score, turn: Color): string {
  const white = turn === "white" ? value : -value;
  const sign = white < 0 ? "−" : "";
  if (unit === "mate") return `#${sign}${Math.abs(white)}`;
  return `${white > 0 ? "+" : sign}${(Math.abs(white) / 100).toFixed(2)}`;
}

/** Half-moves before this board, counted from White's first move. */
export const plyOf = (board: Board) => 2 * (board.moveNumber - 1) + (board.turn === "black" ? 1 : 0);

/** `3.` before a move of White's, and `3…` before one of Black's. */
export const moveNumber = (ply: number) => `${Math.floor(ply / 2) + 1}${ply % 2 === 0 ? "." : "…"}`;

/** The moves of a line with their numbers, one move to an item. */
export function numbered(sans: readonly string[], ply: number): string[] {
  return sans.map((san, i) => (i === 0 || (ply + i) % 2 === 0 ? `${moveNumber(ply + i)}\u00a0${san}` : san));
}

type Tagged = Pick<PgnGame, "tags">;

/** PGN writes what is unknown as question marks. */
export const isKnown = (value: string) => /[^?.]/.test(value);

/** A tag's value, if it is known. `name` is in small letters. */
export function tagOf({ tags }: Tagged, name: string): string | undefined {
  const value = tags.find(([tag]) => tag.toLowerCase() === name)?.[1];
  return value && isKnown(value) ? clipped(value, 60) : undefined;
}

/** Both names, if either is known. */
export function playersOf(game: Tagged): string | undefined {
  const [white, black] = [tagOf(game, "white"), tagOf(game, "black")];
  return (white ?? black) ? `${white ?? "White"} – ${black ?? "Black"}` : undefined;
}
