// A game as it is stored, and what follows from it.

import { Board, type Color, type GameResult, type PgnGame, type Variant } from "pentachess";
import { gameOf } from "../chess/tree";
import { parseVariant } from "../chess/variants";
import { COLORS, capitalized } from "../chess/words";
import type { Format } from "../store/records";
import { type Fields, fieldsOf } from "../store/storage";
import { type Opponent, nameOf, parseOpponent, rankOf } from "./opponent";

/** In milliseconds. */
export interface TimeControl {
  base: number;
  increment: number;
}

export interface Setup {
  variant: Variant;
  startFen: string;
  /** The user's side. Between friends, the one at the bottom. */
  color: Color;
  opponent: Opponent;
  timeControl: TimeControl | null;
}

export interface Termination {
  winner: Color | null;
  reason: string;
}

export interface Game extends Setup {
  /** In coordinates. */
  moves: string[];
  /** The mover's milliseconds after each move, if there are clocks. */
  clocks: number[];
  /** Milliseconds already spent on the next move. */
  spent: number;
  /** An end that the board does not show: a resignation or a fallen flag. */
  ending: Termination | null;
  /** The board is seen from the other side. */
  isFlipped?: boolean;
}

export const boardOf = ({ variant, startFen, moves }: Game) => new Board(variant, startFen, moves);

export function playerName({ opponent, color }: Setup, side: Color): string {
  if (opponent.kind === "friend") return capitalized(side);
  return side === color ? "You" : nameOf(opponent);
}

function resultOf(ending: Termination | null): GameResult {
  if (!ending) return "*";
  return ending.winner === null ? "1/2-1/2" : ending.winner === "white" ? "1-0" : "0-1";
}

export function headline(game: Game, { winner }: Termination): string {
  if (!winner) return "Draw";
  const name = playerName(game, winner);
  return name === "You" ? "You win!" : `${name} wins`;
}

export function pgnOf(game: Setup, board: Board, ending: Termination | null): PgnGame {
  const rank = rankOf(game.opponent);
  const named = game.opponent.kind === "friend" ? [] : COLORS;
  const tags = named.map((side): [string, string] => {
    const name = playerName(game, side);
    return [capitalized(side), rank && side !== game.color ? `${name} (${rank})` : name];
  });
  if (game.timeControl)
    tags.push(["TimeControl", `${game.timeControl.base / 1000}+${game.timeControl.increment / 1000}`]);
  return { ...gameOf(board), tags, result: resultOf(ending) };
}

const isColor = (value: unknown): value is Color => value === "white" || value === "black";
const isTime = (value: unknown): value is number => typeof value === "number" && value >= 0;
const isText = (value: unknown): value is string => typeof value === "string";

function parseTimeControl(value: unknown): TimeControl | null {
  const { base, increment } = fieldsOf(value);
  if (value === null) return null;
  if (isTime(base) && isTime(increment)) return { base, increment };
  throw new Error("its clock is damaged");
}

function parseTermination(value: unknown): Termination | null {
  const { winner, reason } = fieldsOf(value);
  if (value === null) return null;
  if ((winner === null || isColor(winner)) && isText(reason)) return { winner, reason };
  throw new Error("its result is damaged");
}

/** Throws unless this is a whole game of legal moves. */
function parseGame(fields: Fields): Game {
  const { variant, startFen, color, opponent, timeControl, moves, clocks, spent, ending, isFlipped } = fields;
  const hasMoves = Array.isArray(moves) && moves.every(isText);
  const hasTimes = Array.isArray(clocks) && clocks.every(isTime) && isTime(spent);
  if (!isText(startFen) || !isColor(color) || !hasMoves || !hasTimes) throw new Error("its record is damaged");
  const game = {
    variant: parseVariant(variant),
    startFen,
    color,
    opponent: parseOpponent(opponent),
    timeControl: parseTimeControl(timeControl),
    moves,
    clocks,
    spent,
    ending: parseTermination(ending),
    isFlipped: isFlipped === true,
  };
  boardOf(game);
  return game;
}

export const GAME_FORMAT: Format<Game> = {
  kind: "game",
  parse: parseGame,
  serialize: (game) => ({ ...game }),
  isBlank: ({ variant, startFen, moves }) => moves.length === 0 && startFen === new Board(variant).fen,
};
