// What the engine says of the position on the analysis board.

import type { Board, Line } from "pentachess";
import { useState } from "preact/hooks";
import { causeOf, numbered, plyOf, scoreText } from "../chess/words";
import { begin, useEngine } from "../engine";

const LINES = 3;
const SHOWN_PLIES = 12;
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
          // Beside taking the king, no other move is worth a look.
          const multiPv = board.legalMoves.some(({ captured }) => captured === "king") ? 1 : LINES;
          const search = await begin(engine, abort, { multiPv }, () => engine.search(board, { moveTime: THINKING_MS }));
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

interface Props {
  board: Board;
  lines: Line[];
  /** Gets moves in coordinates. */
  onPlay: (moves: string[]) => void;
}

/** The engine's best lines. A move in one plays the line up to there. */
export function BestLines({ board, lines, onPlay }: Props) {
  const rows = Array.from({ length: LINES }, (_, i) => lines[i]);
  return (
    <ol class="lines" aria-label="Best lines">
      {rows.map((line, rank) => (
        <li key={rank}>
          {line && <strong>{scoreText(line.score, board.turn)}</strong>}
          {line &&
            numbered(line.san.slice(0, SHOWN_PLIES), plyOf(board)).map((text, i) => (
              <button key={i} type="button" tabIndex={i === 0 ? 0 : -1} onClick={() => onPlay(line.pv.slice(0, i + 1))}>
                {text}
              </button>
            ))}
        </li>
      ))}
    </ol>
  );
}

function exactValue({ score }: Line): [string, string] {
  if (score.unit !== "mate") return ["draw", "Draw"];
  return score.value > 0 ? ["win", `Mate in ${score.value}`] : ["loss", `Mated in ${-score.value}`];
}

/** Every move of a position in the endgame tables, with its value for the side that makes it. */
export function TableMoves({ lines, onPlay }: Omit<Props, "board">) {
  return (
    <ol class="table-moves" aria-label="Exact value of each move">
      {lines.map((line) => {
        const [kind, text] = exactValue(line);
        return (
          <li key={line.pv[0]}>
            <button type="button" onClick={() => onPlay(line.pv.slice(0, 1))}>
              <strong>{line.san[0]}</strong> <span class={kind}>{text}</span>
            </button>
          </li>
        );
      })}
    </ol>
  );
}
