// Users' FEN and PGN. Each function throws an error that is fit to show.

import { Board, type PgnError, type PgnGame, type Variant, readPgn } from "pentachess";
import { gameOf } from "../chess/tree";
import { clipped } from "../chess/words";
import { notify } from "../ui/notices";

export const MAX_CHARACTERS = 1_000_000;
const MAX_PLIES = 2000;

export function checkSize(size: number, what: string) {
  if (size > MAX_CHARACTERS) throw new Error(`this ${what} is too long: the limit is 1 MB`);
}

export function checkLength(plies: number) {
  if (plies > MAX_PLIES) throw new Error(`this game is too long: the limit is ${MAX_PLIES} half-moves`);
}

/** `preferred` chooses between the variants that share a board. */
export function readFen(text: string, preferred: Variant): PgnGame {
  checkSize(text.length, "FEN");
  return gameOf(Board.fromFen(text.trim(), preferred));
}

const errorText = ({ line, error }: PgnError) => `line ${line}: ${error}`;

/** Every game in the text or file, good or bad, if at least one is good. */
export function readGames(...[source, variant]: Parameters<typeof readPgn>): (PgnGame | PgnError)[] {
  checkSize(typeof source === "string" ? source.length : source.byteLength, "PGN");
  const games = readPgn(source, variant);
  const [first] = games;
  if (!first) throw new Error("there is no game in this text");
  if ("error" in first && games.every((game) => "error" in game)) throw new Error(errorText(first));
  return games;
}

export function checked(game: PgnGame | PgnError | undefined): PgnGame {
  if (!game) throw new Error("there is no such game");
  if ("error" in game) throw new Error(errorText(game));
  checkLength(game.moves.length);
  return game;
}

/** Tells the user what the reader had to guess or could not play. */
export function tellWarnings({ warnings = [] }: PgnGame) {
  if (warnings.length > 0) notify(`About this game's PGN, ${clipped(warnings.map(errorText).join("; "))}.`);
}
