import type { Board, Color, PieceKind } from "pentachess";
import { Figure } from "../board/figure";
import { other } from "../chess/words";
import { Clock } from "./clock";
import type { Contest } from "./contest";
import { playerName } from "./game";
import { rankOf } from "./opponent";

const KINDS = ["queen", "rook", "bishop", "knight", "pawn"] as const;

/** The men that a side has more of than the other. */
function surplus({ pieces }: Board, side: Color): PieceKind[] {
  const count = (color: Color, kind: PieceKind) =>
    Object.values(pieces).filter((piece) => piece.color === color && piece.kind === kind).length;
  return KINDS.flatMap((kind) => Array.from({ length: count(side, kind) - count(other(side), kind) }, () => kind));
}

/** A player's name, lead in material on the `shown` board, and clock, at their edge of the board. */
export function PlayerBar({ contest, side, shown }: { contest: Contest; side: Color; shown: Board }) {
  const game = contest.game.value;
  const isToMove = contest.board.value.turn === side && !contest.ending.value;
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
      {game.timeControl && <Clock contest={contest} side={side} />}
    </div>
  );
}
