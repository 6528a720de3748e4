// What the engine can teach about a puzzle: why a move is wrong, and why the solution works.

import type { Board, Color, Line, Move, PieceKind } from "pentachess";
import { useState } from "preact/hooks";
import { capitalized, numbered, other, plyOf } from "../chess/words";
import { begin, useEngine } from "../engine";
import type { Puzzle } from "./collection";

/** A count of nodes gives every device the same lesson. */
const NODES = 150_000;
/** Winning chances from which a side is said to stand better, and to win. */
const BETTER = 0.6;
const WINNING = 0.85;
const SHOWN_PLIES = 4;

/** The engine's best line on this board, once it has one. */
export function useBestLine(board: Board | undefined): Line | undefined {
  const [found, setFound] = useState<{ board: Board; line?: Line }>();
  useEngine(
    board && !board.outcome
      ? async (engine, abort) => {
          const search = await begin(engine, abort, {}, () => engine.search(board, { nodes: NODES }));
          const line = (await search.result)?.lines[0];
          if (!abort.aborted) setFound({ board, line });
        }
      : undefined,
    [board],
  );
  return found?.board === board ? found?.line : undefined;
}

export interface Criticism {
  title: string;
  detail: string;
  winsToo?: boolean;
  /** The reply that refutes the move. */
  reply?: string;
}

/** Judges the last move of `board`, which is not the solution's. `best` is the opponent's line after it. */
export function criticise(puzzle: Puzzle, board: Board, best: Line | undefined): Criticism {
  const san = board.history.at(-1)?.san;
  const title = `Not ${san}`;
  if (board.outcome) return { title, detail: `That is a draw by ${board.outcome.reason}.` };
  if (!best) return { title, detail: "" };

  const { unit, value } = best.score;
  const movesLeft = puzzle.mate && puzzle.mate - Math.floor(board.history.length / 2);
  const better = movesLeft ? `a faster way: mate in ${movesLeft}` : "a stronger move";
  const winsToo = { title: `${san} wins too`, winsToo: true };
  if (unit === "mate" && value < 0) return { ...winsToo, detail: `It mates in ${1 - value}, but there is ${better}.` };
  if (1 - best.chances >= WINNING) return { ...winsToo, detail: `But there is ${better}.` };
  const detail = `${capitalized(board.turn)} answers ${best.san[0]}, ${consequence(puzzle, best)}.`;
  return { title, detail, reply: best.pv[0] };
}

function consequence({ mate, isDefence }: Puzzle, { score, chances }: Line): string {
  if (score.unit === "mate") return score.value === 1 ? "which is mate" : `and mates in ${score.value}`;
  if (chances >= WINNING) return "and wins";
  return isDefence || chances >= BETTER ? "and stands better" : `and your ${mate ? "mate" : "win"} is gone`;
}

/** The solution and then best play, as far as a position in which no capture is due. */
export function playOut(solved: Board, best: Line | undefined): Board {
  const { pv = [], san = [] } = best ?? {};
  const quiet = san.findIndex((move, i) => i >= SHOWN_PLIES && !/[x=#]/.test(move));
  return pv.slice(0, quiet < 0 ? undefined : quiet).reduce((board, move) => board.play(move), solved);
}

const WORTH: Record<PieceKind, number> = { pawn: 1, knight: 3, bishop: 3, rook: 5, queen: 9, king: 0 };

function listed(kinds: PieceKind[]): string {
  const names = [...new Set(kinds)].map((kind) => {
    const count = kinds.filter((each) => each === kind).length;
    return count === 1 ? `a ${kind}` : `${count} ${kind}s`;
  });
  return new Intl.ListFormat("en-GB").format(names);
}

/** What the side that moves first has gained by these moves, such as "wins a rook for a pawn". */
function gainOf(moves: readonly Move[]): string | undefined {
  const taken = (side: number) => moves.flatMap(({ captured }, i) => (i % 2 === side && captured) || []);
  const won = taken(0);
  const lost: PieceKind[] = [];
  for (const kind of taken(1)) {
    if (won.includes(kind)) won.splice(won.indexOf(kind), 1);
    else lost.push(kind);
  }
  const worth = (kinds: PieceKind[]) => kinds.reduce((sum, kind) => sum + WORTH[kind], 0);
  const promoted = moves.find(({ promotion }, i) => promotion && i % 2 === 0)?.promotion;
  const gains = [
    worth(won) > worth(lost) && `wins ${listed(won)}${lost.length > 0 ? ` for ${listed(lost)}` : ""}`,
    promoted && `gets a new ${promoted}`,
  ];
  return gains.filter(Boolean).join(" and ") || undefined;
}

/** Why the solution, which ends on `solved`, works. */
export function explain(puzzle: Puzzle, solved: Board, best: Line | undefined): string {
  const solver: Color = other(solved.turn);
  if (solved.outcome) return solved.outcome.winner ? "Checkmate." : `It is a draw by ${solved.outcome.reason}.`;
  if (!best) return "";
  const { history } = playOut(solved, best);
  const sequel = numbered(
    history.slice(solved.history.length).map(({ san }) => san),
    plyOf(solved),
  ).join(" ");
  const { unit, value } = best.score;
  const point = puzzle.isDefence
    ? "holds, where every other move loses"
    : unit === "mate" && value < 0
      ? `now mates in ${-value}`
      : (gainOf(history) ?? "has a winning position");
  return `${capitalized(solver)} ${point}. Best play: ${sequel}`;
}
