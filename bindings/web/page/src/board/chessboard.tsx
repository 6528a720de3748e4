import type { Board, Color } from "pentachess";
import { useRef } from "preact/hooks";
import { capitalized } from "../chess/words";
import { useKeys } from "../ui/keys";
import type { Badge } from "../ui/move-list";
import { announce } from "../ui/notices";
import { type Arrow, arrowOf } from "./arrows";
import { Geometry } from "./geometry";
import type { Mover } from "./mover";
import { Promotion } from "./promotion";
import { Surface } from "./surface";

interface Props {
  mover: Mover;
  bottom: Color;
  arrows?: Arrow[];
  /** A sign on the piece that moved last, and the name of its colour. */
  badge?: Badge;
  /** Takes the place of making moves. */
  onTouch?: () => void;
}

/** From each checking piece, and for each answer. Where the king can be taken, not every legal move is one. */
function checkArrows(board: Board): Arrow[] {
  const answers = board.legalMoves.filter(
    ({ uci }) => !board.play(uci).legalMoves.some(({ captured }) => captured === "king"),
  );
  return [
    ...board.checkers.map((square) => arrowOf(square + board.kings[board.turn], "bad")),
    ...[...new Set(answers.map(({ from, to }) => from + to))].map((squares) => arrowOf(squares, "answer")),
  ];
}

/** A board on which moves are made, with the legal ones, the last one and check marked. */
export function Chessboard({ mover, bottom, arrows = [], badge, onTouch }: Props) {
  const { board, selected, premove, barrier } = mover;
  const geometry = new Geometry(board, bottom);
  const wasSelected = useRef(false);
  const targetsOf = (square?: string) => [
    ...new Set(board.legalMoves.filter((move) => move.from === square).map((move) => move.to)),
  ];
  useKeys({ Escape: () => mover.select() });

  function onPress(square: string): boolean {
    if (onTouch) {
      onTouch();
      return false;
    }
    const piece = board.pieces[square];
    wasSelected.current = square === selected;
    // A tap on a piece of one's own chooses it, unless it castles or waits to recapture there.
    if (piece && piece.color === mover.side && !(selected && mover.canMove(selected, square))) {
      mover.select(square);
      announce(
        `${capitalized(piece.kind)} on ${square}. ${barrier ?? `Moves: ${targetsOf(square).join(", ") || "none"}.`}`,
      );
      return true;
    }
    if (selected) mover.moveBetween(selected, square);
    else if (premove) mover.select();
    else if (piece) mover.refuse(barrier ?? `It is ${capitalized(board.turn)}'s move.`);
    return false;
  }

  const last = board.history.at(-1);
  const king = board.kings[board.turn] ?? undefined;
  const explanation = mover.isExplaining ? checkArrows(board) : undefined;
  const corner = last && geometry.corner(last.to);
  return (
    <Surface
      geometry={geometry}
      placement={board.pieces}
      marks={{
        last: [last?.from, last?.to],
        selected: [selected],
        premove: [premove?.from, premove?.to],
        target: targetsOf(selected),
        check: board.checkers.length > 0 ? [king] : [],
      }}
      arrows={explanation ?? arrows}
      onPress={onPress}
      onTap={() => wasSelected.current && mover.select()}
      onDrop={(from, to) => (to ? mover.moveBetween(from, to) : mover.select())}
    >
      {badge && corner && (
        <span class={`badge ${badge[1]}`} style={{ "--x": corner.x, "--y": corner.y }} aria-hidden="true">
          {badge[0]}
        </span>
      )}
      {mover.promotions && (
        <Promotion
          moves={mover.promotions}
          color={mover.side ?? board.turn}
          geometry={geometry}
          onChoose={mover.play}
          onCancel={() => mover.select()}
        />
      )}
    </Surface>
  );
}
