// The rules and PGN, which answer at once on the caller's thread.

import { checkArray, checkObject, checkOptionalString, checkString, toBytes, toJson } from "./arguments.js";
import { collectEmitted } from "./host.js";
import { rules } from "./init.js";
import { valueOf } from "./module.js";
import type {
  BoardState,
  BuiltInVariant,
  Move,
  PgnError,
  PgnGame,
  Step,
  Variant,
  VariantInfo,
  VariantList,
} from "./types.js";

/** A board's moves, from the last back to the start. Boards share them, so that a move costs the same at any length. */
type Trail = { fen: string; halfmoveClock: number } & ({ before?: undefined } | { before: Trail; move: Move });

/** A private field would be out of reach behind the proxies of frameworks such as Vue. */
const TRAIL = Symbol("trail");

type Fields = { readonly [Name in keyof BoardState]: Readonly<BoardState[Name]> };

// oxlint-disable no-unsafe-declaration-merging -- `fill` assigns every field.
export interface Board extends Fields {}

/** A game's start and its moves. It never changes: `play` and `undo` return another. */
export class Board {
  /** The moves played. */
  declare readonly history: readonly Move[];
  /** @internal */
  declare readonly [TRAIL]: Trail;

  /** Moves may be in coordinates, SAN or matrix notation. A bad FEN or move throws an error that names the cause. */
  constructor(variant: Variant, fen?: string, moves: readonly string[] = []) {
    const [state, steps] = describe({
      variant: checkString("variant", variant),
      startFen: checkOptionalString("fen", fen),
      moves: Array.from(checkArray("moves", moves), (move) => checkString("a move", move)),
    });
    fill(this, state, extend({ fen: state.startFen, halfmoveClock: 0 }, steps));
  }

  /** A position on any board. Where variants share the board, `preferred` chooses. */
  static fromFen(fen: string, preferred?: Variant): Board {
    const variant = rules().variantOfFen(checkString("fen", fen), checkOptionalString("preferred", preferred));
    return new Board(valueOf(variant), fen);
  }

  /** The board after a move. An illegal one throws an error that says why. */
  play(move: string): Board {
    return boardAt(this, this[TRAIL], [checkString("move", move)]);
  }

  /** The board before the last move, or the same if there is none. */
  undo(): Board {
    return boardAt(this, this[TRAIL].before ?? this[TRAIL], []);
  }

  /** Why a move cannot be played, in words for a learner, or null if it can. */
  whyIllegal(move: string): string | null {
    return valueOf(rules().whyIllegal(positionJson(this), checkString("move", move)));
  }

  /** The check and every answer to it, in a few lines, or null if there is no check. */
  explainCheck(): string | null {
    return valueOf(rules().explainCheck(positionJson(this)));
  }

  pgn(tags: Record<string, string> = {}): string {
    const given = Object.entries(checkObject("tags", tags));
    return writePgn({ ...pgnGameOf(this), tags: given.map(([name, value]) => [name, checkString(name, value)]) });
  }
}

interface GameRecord {
  variant: string;
  startFen: string | undefined;
  moves: string[];
}

function describe(game: GameRecord, knownMoves = 0): [BoardState, Step[]] {
  return valueOf(rules().describeGame(checkString("the game", JSON.stringify(game)), knownMoves));
}

function extend(trail: Trail, steps: Step[]): Trail {
  return steps.reduce<Trail>((before, step) => ({ ...step, before }), trail);
}

/** At most `count` moves that lead to the end of `trail`, and the position before them. */
function lastMoves(trail: Trail, count: number): { startFen: string; moves: Move[] } {
  const moves = [];
  for (; trail.before && moves.length < count; trail = trail.before) moves.push(trail.move);
  return { startFen: trail.fen, moves: moves.toReversed() };
}

function fill(board: Board, state: BoardState, trail: Trail): Board {
  let history: Move[] | undefined;
  return Object.defineProperties(Object.assign(board, state), {
    [TRAIL]: { value: trail, configurable: true },
    history: { get: () => (history ??= lastMoves(trail, Infinity).moves), enumerable: true },
  });
}

/** The board at the end of `trail`, after more moves. Only the moves whose positions could repeat are replayed. */
function boardAt({ variant, startFen, noProgressPlies }: Board, trail: Trail, more: string[]): Board {
  const recent = lastMoves(trail, Math.min(trail.halfmoveClock, noProgressPlies ?? Infinity));
  const moves = [...recent.moves.map((move) => move.uci), ...more];
  const [state, steps] = describe({ variant, startFen: recent.startFen, moves }, recent.moves.length);
  return fill(Object.create(Board.prototype), { ...state, startFen }, extend(trail, steps));
}

function positionJson({ variant, fen }: Board): string {
  return toJson("board", { variant, startFen: fen, moves: [] });
}

function checkBoard(board: Board): Board {
  if (!Array.isArray(board?.history)) throw new TypeError("board must be a Board");
  return board;
}

/** @internal */
export function gameJson(board: Board): string {
  const { variant, startFen, history } = checkBoard(board);
  return toJson("board", { variant, startFen, moves: history.map((move) => move.uci) });
}

/** @internal */
export function pgnGameOf(board: Board): PgnGame {
  const { variant, startFen, history, outcome } = checkBoard(board);
  const moves = history.map(({ uci, san }) => ({ uci, san, comment: "", glyphs: [], variations: [] }));
  return { tags: [], variant, startFen, result: outcome?.result ?? "*", preface: "", moves };
}

/** The built-in variants. */
export function variants(): (VariantInfo & { name: BuiltInVariant })[] {
  return valueOf(rules().variants());
}

/** The variants of a `variants.ini`, given as text or as bytes. It throws if none of its sections can be played. */
export function readVariants(source: string | Uint8Array | ArrayBuffer): VariantList {
  return valueOf(rules().readVariants(toBytes("the definitions", source)));
}

export function describeVariant(variant: Variant): VariantInfo {
  return valueOf(rules().describeVariant(checkString("variant", variant)));
}

/**
 * The games in a text, or in a file's bytes in any encoding, with an error in place of each bad one. A `variant` is
 * that of every game that names none. A `preferred` one only settles what the file as a whole leaves ambiguous.
 */
export function readPgn(
  source: string | Uint8Array | ArrayBuffer,
  variant?: Variant | { preferred: Variant },
): (PgnGame | PgnError)[] {
  const bytes = toBytes("the PGN", source);
  const [forced, preferred] =
    typeof variant === "object" && variant !== null
      ? [undefined, checkString("the preferred variant", variant.preferred)]
      : [checkOptionalString("variant", variant), undefined];
  return collectEmitted(() => valueOf(rules().readPgn(bytes, forced, preferred)), valueOf<PgnGame | PgnError>);
}

/** Each move is read from its `uci`, which may be in any notation. */
export function writePgn(game: PgnGame): string {
  return valueOf(rules().writePgn(toJson("game", game)));
}
