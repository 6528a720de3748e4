import { Board, type Move, type Variant } from "pentachess";
import { useEffect, useMemo, useState } from "preact/hooks";
import { announce } from "../ui/notices";
import { soundMove } from "../ui/sound";
import type { Puzzle } from "./collection";

/** How long a wrong move stays on the board, and a right one waits for its reply. */
const PAUSE_MS = 600;

interface Attempt {
  puzzle: Puzzle;
  /** How many moves of the solution are on the board. */
  plies: number;
  /** A move was given away, so the puzzle does not count as solved. */
  isHelped?: boolean;
  isHinted?: boolean;
  /** The last wrong move, and the board after it for as long as that is shown. */
  wrong?: Move;
  strayed?: Board;
}

/** The user's way through one puzzle. */
export function useAttempt(variant: Variant, puzzle: Puzzle, onSolved: () => void) {
  const [last, setLast] = useState<Attempt>({ puzzle, plies: 0 });
  const attempt = last.puzzle === puzzle ? last : { puzzle, plies: 0 };
  if (attempt !== last) setLast(attempt);
  const { plies, isHelped, strayed } = attempt;
  const board = useMemo(() => new Board(variant, puzzle.fen, puzzle.line.slice(0, plies)), [variant, puzzle, plies]);
  const expected = board.legalMoves.find(({ san }) => san === puzzle.line[plies]);
  const isReplying = expected !== undefined && plies % 2 === 1;

  function advance(isGivenAway = false) {
    if (!expected) return;
    setLast({ puzzle, plies: plies + 1, isHelped: isHelped || isGivenAway });
    soundMove(board.play(expected.uci));
  }

  useEffect(() => {
    if (!strayed && !isReplying) return undefined;
    const timer = setTimeout(
      () => (strayed ? setLast((now) => ({ ...now, strayed: undefined })) : advance()),
      PAUSE_MS,
    );
    return () => clearTimeout(timer);
  }, [strayed, board]);

  function play(move: Move) {
    if (move.uci !== expected?.uci) {
      setLast({ ...attempt, wrong: move, strayed: board.play(move.uci) });
      return announce(`Not ${move.san}. It is taken back: try again.`);
    }
    advance();
    const isLast = plies + 1 === puzzle.line.length;
    announce(isLast ? "Solved!" : "Right! Keep going.");
    if (isLast && !isHelped) onSolved();
  }

  const hint = `Move the ${expected?.piece} on ${expected?.from}.`;
  return {
    ...attempt,
    board,
    expected,
    isReplying,
    hint,
    play,
    giveAway: () => advance(true),
    restart: () => setLast({ puzzle, plies: 0 }),
    askHint() {
      setLast({ ...attempt, isHinted: true });
      announce(hint);
    },
  };
}
