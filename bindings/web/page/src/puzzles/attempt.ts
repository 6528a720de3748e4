import { Board, type Move } from "pentachess";
import { useEffect, useMemo, useState } from "preact/hooks";
import { promotionWords } from "../chess/words";
import { announce } from "../ui/notices";
import { soundMove } from "../ui/sound";
import type { Puzzle } from "./collection";
import { criticise, explain, playOut, useBestLine } from "./lesson";
import type { PuzzleProgress } from "./progress";

/** How long a move stands alone on the board before its reply. */
const PAUSE_MS = 600;

/** What has happened on one board of the solution. It is forgotten when that board changes. */
interface Detour {
  board: Board;
  isHinted?: boolean;
  /** The board after a wrong move, which stays until the user tries again. */
  wrong?: Board;
  isAnswered?: boolean;
}

/** The user's way through one puzzle. */
export function useAttempt(progress: PuzzleProgress, puzzle: Puzzle) {
  const { variant, plies, isHelped } = progress.place.value;
  const board = useMemo(() => new Board(variant, puzzle.fen, puzzle.line.slice(0, plies)), [variant, puzzle, plies]);
  const [last, setLast] = useState<Detour>({ board });
  const detour = last.board === board ? last : { board };
  const { wrong, isHinted, isAnswered } = detour;
  const expected = board.legalMoves.find(({ san }) => san === puzzle.line[plies]);
  const isReplying = expected !== undefined && plies % 2 === 1;

  const best = useBestLine(wrong ?? (expected ? undefined : board));
  const criticism = wrong && criticise(puzzle, wrong, best);
  const lesson = useMemo(() => (expected ? undefined : explain(puzzle, board, best)), [puzzle, board, best]);
  const reply = criticism?.reply;
  /** Every move that there is to see, and how many of them are on the board. */
  const [line, shown] = useMemo<[Board, number]>(() => {
    const played = (reply && isAnswered ? wrong?.play(reply) : wrong) ?? board;
    return [expected ? played : playOut(board, best), played.history.length];
  }, [board, wrong, reply, isAnswered, expected ? undefined : best]);

  useEffect(() => {
    const said = criticism?.detail ? `${criticism.title}. ${criticism.detail}` : lesson;
    if (said) announce(said);
  }, [criticism?.detail, lesson]);

  useEffect(() => {
    if (!isReplying && !reply) return undefined;
    const timer = setTimeout(() => {
      if (!wrong || !reply) return advance();
      setLast((now) => ({ ...now, isAnswered: true }));
      soundMove(wrong.play(reply));
    }, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [board, wrong, reply]);

  function advance(isGivenAway = false) {
    if (!expected) return;
    progress.update({ plies: plies + 1, isHelped: isHelped || isGivenAway });
    soundMove(board.play(expected.uci));
  }

  function play(move: Move) {
    if (move.uci !== expected?.uci) {
      setLast({ board, isHinted, wrong: board.play(move.uci) });
      return soundMove(board.play(move.uci));
    }
    advance();
    const isLast = plies + 1 === puzzle.line.length;
    announce(isLast ? "Solved!" : "Right! Keep going.");
    if (isLast && !isHelped) progress.markSolved(puzzle.fen);
  }

  const hint = expected && `Move the ${expected.piece} on ${expected.from}${promotionWords(expected)}.`;
  return {
    board,
    line,
    shown,
    expected,
    isReplying,
    criticism,
    lesson,
    hint: isHinted ? hint : undefined,
    play,
    retry: () => setLast({ board, isHinted }),
    giveAway: () => advance(true),
    restart() {
      setLast({ board });
      progress.update({ plies: 0, isHelped: false });
    },
    askHint() {
      setLast({ board, isHinted: true });
      if (hint) announce(hint);
    },
  };
}
