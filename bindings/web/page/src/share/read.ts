// Users' FEN and PGN. Each function throws an error that is fit to show.

import { Board, type PgnError, type PgnGame, type Variant, readPgn } from "pentachess";
import { gameOf } from "../chess/tree";

const MAX_CHARACTERS = 1_000_000;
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

/** Every game in the text, good or bad, if at least one is good. */
export function readGames(text: string, preferred?: Variant): (PgnGame | PgnError)[] {
  checkSize(text.length, "PGN");
  const inferred = readPgn(text);
  // Moves without tags can be legal in several variants. The one on the screen is then the likeliest.
  const assumed = preferred ? readPgn(text, preferred) : [];
  const games = inferred.map((game, i) => [assumed[i], game].find((each) => each && "moves" in each) ?? game);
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
