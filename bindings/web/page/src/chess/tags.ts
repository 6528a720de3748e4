import type { PgnGame } from "pentachess";
import { clipped } from "./words";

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
