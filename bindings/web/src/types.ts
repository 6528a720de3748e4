// The plain data of the API. All of it survives JSON and postMessage.

export type Variant = "hpmini" | "gardner" | "losalamos" | "chess";
export type Color = "white" | "black";
export type PieceKind = "pawn" | "knight" | "bishop" | "rook" | "queen" | "king";
/** Such as `c3`. */
export type Square = string;
export type GameResult = "1-0" | "0-1" | "1/2-1/2" | "*";

export interface VariantInfo {
  name: Variant;
  /** Squares along one side of the board. */
  size: number;
  startFen: string;
}

export interface Piece {
  color: Color;
  kind: PieceKind;
}

export interface Move {
  uci: string;
  san: string;
  /** Castling is the king's move. */
  from: Square;
  to: Square;
  piece: PieceKind;
  promotion: PieceKind | null;
  captured: PieceKind | null;
}

export interface Outcome {
  winner: Color | null;
  result: Exclude<GameResult, "*">;
  reason: "checkmate" | "stalemate" | "insufficient material" | "fifty-move rule" | "threefold repetition";
}

export interface PgnMove {
  uci: string;
  san: string;
  /** The comment after the move; empty for none. */
  comment: string;
  /** Numeric annotation glyphs: 1 is `!`, 2 `?`, 3 `!!`, 4 `??`, 5 `!?` and 6 `?!`. */
  glyphs: number[];
  /** Lines that could have been played in place of this move. */
  variations: PgnLine[];
}

export interface PgnLine {
  /** The comment before the first move; empty for none. */
  preface: string;
  moves: PgnMove[];
}

export interface PgnGame extends PgnLine {
  /** Names and values in order. `Result`, `Variant`, `SetUp` and `FEN` are written from the other fields instead. */
  tags: [string, string][];
  variant: Variant;
  startFen: string;
  result: GameResult;
}

export interface PgnError {
  /** The line of the text, from 1. */
  line: number;
  error: string;
}

export type Style = "Best" | "MCHESS" | "SC3" | "HP67";

export interface Settings {
  /** From 0, the random mover, to `maxElo()`; null is full strength. */
  elo?: number | null;
  /** A whole number that makes the choices of a limited strength repeatable; null for none. */
  seed?: number | null;
  /** The main engine or a historical program. */
  style?: Style;
  /** The SC3's time control, from 1 to 8, or 0 for none. */
  level?: number;
  /** How many of the best lines to report. */
  multiPv?: number;
  /** MiB for the transposition table. */
  hash?: number;
  /** Milliseconds that each move loses on its way to the clock. */
  moveOverhead?: number;
  /** Whether to play with the endgame tables. */
  tables?: boolean;
}

/** The first limit reached ends a search. With none, and no `level`, it goes on until it is stopped. */
export interface Limits {
  depth?: number;
  nodes?: number;
  /** In milliseconds. */
  moveTime?: number;
  /** The clock of the side to move, in milliseconds. */
  clock?: { remaining: number; increment?: number; movesToGo?: number };
  /** Prove a mate in at most so many moves. */
  mate?: number;
  /** No `level` sets a time. */
  infinite?: boolean;
  /** The moves to choose among, in any notation. */
  searchMoves?: string[];
}

/** For the side to move. `mate` is in moves: negative if it is mated, and 0 if it has been. */
export interface Score {
  unit: "cp" | "mate";
  value: number;
}

/** Chances for the side to move, in thousandths that add up to 1,000. */
export interface Wdl {
  wins: number;
  draws: number;
  losses: number;
}

export interface Line {
  /** 1 for the best line, and so on up to `multiPv`. */
  rank: number;
  depth: number;
  selectiveDepth: number;
  score: Score;
  bound: "exact" | "lower" | "upper";
  wdl: Wdl;
  /** The points that the side to move can expect, from 0 to 1. */
  chances: number;
  /** The principal variation, in coordinates. */
  pv: string[];
  /** The same moves in SAN. */
  san: string[];
  nodes: number;
  /** In milliseconds. */
  time: number;
}

export interface SearchResult {
  best: Move;
  /** The reply to expect, in coordinates. */
  ponder: string | null;
  /** The last line of each rank, best first. */
  lines: Line[];
  /** What the user should know, such as that a historical program cannot play this game. */
  notes: string[];
}

export type Judgement = "inaccuracy" | "mistake" | "blunder";

/** What a review says of one position. */
export interface Verdict {
  /** Moves played before this position. */
  ply: number;
  turn: Color;
  /** The winning chances of the side to move, from 0 to 1. A draw counts as half. */
  chances: number;
  /** The best lines, best first. */
  lines: Line[];
  /** The move played here, with the chances that it lost; null in the last position. */
  played: { move: Move; lost: number; judgement: Judgement | null } | null;
}

export interface Summary {
  moves: number;
  inaccuracies: number;
  mistakes: number;
  blunders: number;
  /** The winning chances lost by the average move, from 0 to 1. */
  meanLoss: number;
}

export interface Review {
  verdicts: Verdict[];
  summary: Record<Color, Summary>;
  /** The game, with each mistake marked and the better line beside it. */
  pgn: PgnGame;
}
