import type { Board, Color, PieceKind } from "pentachess";
import { useEffect, useState } from "preact/hooks";
import { Figure } from "../board/figure";
import { capitalized, other } from "../chess/words";
import { playerName } from "./game";
import { rankOf } from "./opponent";
import { type GameState, TICK_MS } from "./state";

const LOW_MS = 10_000;
const KINDS = ["queen", "rook", "bishop", "knight", "pawn"] as const;

/** The pieces that a side has more of than the other. */
function surplus({ pieces }: Board, side: Color): PieceKind[] {
  const count = (color: Color, kind: PieceKind) =>
    Object.values(pieces).filter((piece) => piece.color === color && piece.kind === kind).length;
  return KINDS.flatMap((kind) => Array.from({ length: count(side, kind) - count(other(side), kind) }, () => kind));
}

/** A player's name, lead in material on the `shown` board, and clock, at their edge of the board. */
export function PlayerBar({ play, side, shown }: { play: GameState; side: Color; shown: Board }) {
  const game = play.game;
  const isToMove = play.board.value.turn === side && !play.ending.value;
  const lead = surplus(shown, side);
  return (
    <div class={isToMove ? "player to-move" : "player"}>
      <span class="avatar">
        <Figure piece={{ color: side, kind: "king" }} />
      </span>
      <strong>{playerName(game, side)}</strong>
      {side !== game.color && <span class="muted">{rankOf(game.opponent)}</span>}
      {lead.length > 0 && (
        <span class="material" role="img" aria-label={`Ahead by: ${lead.join(", ")}`}>
          {lead.map((kind, i) => (
            <Figure key={i} piece={{ color: other(side), kind }} />
          ))}
        </span>
      )}
      {game.timeControl && <Clock play={play} side={side} />}
    </div>
  );
}

function clockText(left: number): string {
  if (left < LOW_MS) return `0:0${(Math.floor(left / 100) / 10).toFixed(1)}`;
  const seconds = Math.floor(left / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function Clock({ play, side }: { play: GameState; side: Color }) {
  const [, redraw] = useState("");
  useEffect(() => {
    const timer = setInterval(() => redraw(clockText(play.timeLeft(side))), TICK_MS);
    return () => clearInterval(timer);
  }, [play, side]);
  const left = play.timeLeft(side);
  return (
    <span class={left < LOW_MS ? "clock low" : "clock"} role="timer" aria-label={`${capitalized(side)}'s clock`}>
      {clockText(left)}
    </span>
  );
}
