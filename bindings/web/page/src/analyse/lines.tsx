import type { Board, Line } from "pentachess";
import { numbered, plyOf, scoreText } from "../chess/words";
import { LINES } from "./evaluation";

const SHOWN_PLIES = 12;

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
