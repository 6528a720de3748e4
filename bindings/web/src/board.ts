// The rules and PGN, which answer at once on the caller's thread.

import { rules } from "./init.js";
import { valueOf } from "./module.js";
import type { Color, Move, Outcome, PgnError, PgnGame, Piece, Square, Variant, VariantInfo } from "./types.js";

export function variants(): VariantInfo[] {
  return valueOf(rules().variants());
}

/** A game's start and its moves. It never changes: `play` and `undo` return another. */
export class Board {
  declare readonly variant: Variant;
  /** Squares along one side. */
  declare readonly size: number;
  declare readonly startFen: string;
  declare readonly fen: string;
  declare readonly turn: Color;
  declare readonly moveNumber: number;
  declare readonly halfmoveClock: number;
  /** The moves played. */
  declare readonly history: readonly Move[];
  declare readonly pieces: Readonly<Record<Square, Piece>>;
  declare readonly legalMoves: readonly Move[];
  declare readonly kings: Readonly<Record<Color, Square>>;
  /** The men that give check. */
  declare readonly checkers: readonly Square[];
  /** How the rules end the game here, if they do. */
  declare readonly outcome: Outcome | null;
  /** Whether a side has the men to mate. If not, it cannot win on time. */
  declare readonly canMate: Readonly<Record<Color, boolean>>;

  /** Moves may be in coordinates, SAN or matrix notation. A bad FEN or move throws an error that names the cause. */
  constructor(variant: Variant, fen?: string, moves: readonly string[] = []) {
    Object.assign(this, valueOf(rules().describeGame(JSON.stringify({ variant, startFen: fen, moves }))));
  }

  /** A position on any board. Where variants share the board, `preferred` chooses. */
  static fromFen(fen: string, preferred?: Variant): Board {
    return new Board(valueOf(rules().variantOfFen(fen, preferred)), fen);
  }

  /** The board after a move. An illegal one throws an error that says why. */
  play(move: string): Board {
    return new Board(this.variant, this.startFen, [...coordinates(this), move]);
  }

  /** The board before the last move, or the same if there is none. */
  undo(): Board {
    return new Board(this.variant, this.startFen, coordinates(this).slice(0, -1));
  }

  /** Why a move cannot be played, in words for a learner, or null if it can. */
  whyIllegal(move: string): string | null {
    return valueOf(rules().whyIllegal(gameJson(this), move));
  }

  /** The check and every answer to it, in a few lines, or null if there is no check. */
  explainCheck(): string | null {
    return valueOf(rules().explainCheck(gameJson(this)));
  }

  pgn(tags: Record<string, string> = {}): string {
    return writePgn({ ...pgnGameOf(this), tags: Object.entries(tags) });
  }
}

/** The games in a text, with an error in place of each bad one. `variant` serves for those that name none. */
export function readPgn(text: string, variant?: Variant): (PgnGame | PgnError)[] {
  return valueOf(rules().readPgn(text, variant));
}

/** Each move is read from its `uci`, which may be in any notation. */
export function writePgn(game: PgnGame): string {
  return valueOf(rules().writePgn(JSON.stringify(game)));
}

function coordinates(board: Board): string[] {
  return board.history.map((move) => move.uci);
}

export function gameJson(board: Board): string {
  return JSON.stringify({ variant: board.variant, startFen: board.startFen, moves: coordinates(board) });
}

export function pgnGameOf({ variant, startFen, history, outcome }: Board): PgnGame {
  const moves = history.map(({ uci, san }) => ({ uci, san, comment: "", glyphs: [], variations: [] }));
  return { tags: [], variant, startFen, result: outcome?.result ?? "*", preface: "", moves };
}
