import type { Board, Line } from "pentachess";
import { useState } from "preact/hooks";
import { causeOf } from "../chess/words";
import { begin, useEngine } from "../engine";

export const LINES = 3;
/** Long enough to settle any position on a small board, and no drain on a forgotten phone. */
const THINKING_MS = 60_000;

interface Evaluation {
  board: Board;
  /** Best first. */
  lines: Line[];
  /** The lines are from the endgame tables, one for every legal move. */
  isExact: boolean;
  /** Why the tables could not be asked. */
  problem?: string;
}

/** What the engine has found on this board so far. */
export function useEvaluation(board: Board, isOn: boolean): Evaluation {
  const [searched, setSearched] = useState<Evaluation>();
  const [probed, setProbed] = useState<Evaluation>();
  const isWanted = isOn && !board.outcome;
  const blank = { board, lines: [], isExact: false };

  useEngine(
    isWanted
      ? async (engine, abort) => {
          // The tables may still be on their way, so the search does not wait for them.
          void engine.tableMoves(board).then(
            (lines) => lines && !abort.aborted && setProbed({ board, lines, isExact: true }),
            (error: unknown) => abort.aborted || setProbed({ ...blank, problem: causeOf(error) }),
          );
          const search = await begin(engine, abort, { multiPv: LINES }, () =>
            engine.search(board, { moveTime: THINKING_MS }),
          );
          const lines: Line[] = [];
          for await (const line of search) {
            if (abort.aborted || line.bound !== "exact") continue;
            lines[line.rank - 1] = line;
            // Until every rank has been renewed, a move that has risen also stands at its old rank.
            const distinct = lines.filter((each, i) => lines.findIndex((first) => first?.pv[0] === each.pv[0]) === i);
            setSearched({ board, lines: distinct, isExact: false });
          }
        }
      : undefined,
    [board],
  );

  if (!isWanted) return blank;
  const tables = probed?.board === board ? probed : undefined;
  if (tables?.isExact) return tables;
  return { ...(searched?.board === board ? searched : blank), problem: tables?.problem };
}
