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

/** Why the rules end the game on this board, as a clause. It is empty if they do not. */
export function endingWords({ outcome, turn, material, noProgressPlies }: Board): string {
  switch (outcome?.reason) {
    case "king captured":
      return `${capitalized(turn)}'s king is taken`;
    case "no legal move":
      return `${capitalized(turn)} has no move`;
    case "no-progress rule":
      return `${counted((noProgressPlies ?? 0) / 2, "move")} each without progress`;
    case "move limit": {
      const { winner } = outcome;
      if (!material) return "the move limit is reached";
      if (!winner) return `the move limit is reached, with equal material`;
      return `${capitalized(winner)} has more material at the move limit, ${material[winner]} to ${material[other(winner)]}`;
    }
    default:
      return outcome?.reason ?? "";
  }
}

/** How far off a variant's limit on the length of a game is, and the count that would then decide it. */
export function limitWords({ pliesLeft, material }: Board): string[] {
  if (pliesLeft === null) return [];
  const count = material ? [`material: White ${material.white}, Black ${material.black}`] : [];
  return [`${counted(Math.ceil(pliesLeft / 2), "move")} left`, ...count];
}

/** The move that led to this board, as a screen reader should say it. */
export function spokenMove(board: Board): string {
  const move = board.history.at(-1);
  if (!move) return `Start position. ${capitalized(board.turn)} to move.`;
  const end = endingWords(board) || (board.checkers.length > 0 ? "check" : "");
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

/** Beyond this many centipawns the game is won, though not by a mate: by a count at the move limit, say. */
const DECIDED = 10_000;

/** A score of the side to move, written from White's side. */
export function scoreText({ unit, value }: Score, turn: Color): string {
  const white = turn === "white" ? value : -value;
  const sign = white < 0 ? "−" : "";
  if (unit === "mate") return `#${sign}${Math.abs(white)}`;
  if (Math.abs(white) > DECIDED) return white > 0 ? "1-0" : "0-1";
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
