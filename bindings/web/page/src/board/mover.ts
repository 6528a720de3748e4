import type { Board, Color, Move, PieceKind } from "pentachess";
import { useLayoutEffect, useState } from "preact/hooks";
import { clipped, other, sentence } from "../chess/words";
import { announce } from "../ui/notices";

/** A move half made, or refused. It is forgotten when the board changes, except by the awaited reply. */
interface Attempt {
  board: Board;
  selected?: string;
  /** For as soon as the opponent has moved. */
  premove?: { from: string; to: string; promotion?: PieceKind | null };
  /** The promotions to choose among. */
  promotions?: Move[];
  refusal?: string;
  isExplaining?: boolean;
}

function movesBetween({ pieces, turn, legalMoves }: Board, from: string, to: string): Move[] {
  // Many castle by dropping the king on the rook.
  const isOwnRook = pieces[to]?.kind === "rook" && pieces[to].color === turn;
  const castlesThere = (move: Move) =>
    isOwnRook && move.san.startsWith("O-O") && to[1] === from[1] && move.san.startsWith("O-O-O") === to < from;
  // A king can castle without moving, and a second tap on it must not do that.
  return legalMoves.filter((move) => move.from === from && from !== to && (move.to === to || castlesThere(move)));
}

export type Mover = ReturnType<typeof useMover>;

/**
 * Makes moves of squares and of typed text, by asking the core. `barrier` says why none may be made now; with
 * `canPremove`, that is only the wait for the opponent.
 */
export function useMover(board: Board, onMove: (move: Move) => void, barrier?: string, canPremove = false) {
  const [last, setLast] = useState<Attempt>({ board });
  const attempt = last.board === board ? last : { board };
  const set = (next: Omit<Attempt, "board">) => setLast({ ...next, board });

  /** Whose pieces may be picked up. */
  const side: Color | undefined = canPremove ? other(board.turn) : barrier ? undefined : board.turn;

  useLayoutEffect(() => {
    if (last.board === board) return;
    const from = last.premove?.from ?? last.selected;
    const goesOn = from && board.pieces[from]?.color === side && !barrier && board.undo().fen === last.board.fen;
    if (goesOn && last.premove) moveBetween(last.premove.from, last.premove.to, last.premove.promotion);
    else set({ selected: goesOn ? from : undefined });
  }, [board]);

  function premove(from: string, to: string, promotion?: PieceKind | null) {
    set({ premove: { from, to, promotion } });
    announce(`Your next move will be ${from} to ${to}${promotion ? `, to a ${promotion}` : ""}. Escape cancels it.`);
  }

  function refuse(refusal: string) {
    set({ refusal });
    announce(refusal);
  }

  function play(move: Move) {
    if (canPremove) return premove(move.from, move.to, move.promotion);
    set({});
    onMove(move);
  }

  /** The moves between two squares: now, or for a premove after some reply. A promotion has several. */
  function candidates(from: string, to: string): Move[] {
    if (!canPremove) return movesBetween(board, from, to);
    for (const reply of board.legalMoves) {
      const moves = movesBetween(board.play(reply.uci), from, to);
      if (moves.length > 0) return moves;
    }
    return [];
  }

  function moveBetween(from: string, to: string, promotion?: PieceKind | null) {
    const moves = candidates(from, to);
    // Some variants promote to one piece only, which leaves nothing to choose.
    const move = moves.length === 1 ? moves[0] : moves.find((each) => each.promotion === (promotion ?? null));
    if (barrier && !canPremove) refuse(barrier);
    else if (move) play(move);
    else if (moves.length > 0) set({ promotions: moves, premove: canPremove ? { from, to } : undefined });
    else if (canPremove) premove(from, to);
    else refuse(sentence(board.whyIllegal(from + to) ?? "that move is illegal"));
  }

  const parse = (text: string) => (board.whyIllegal(text) === null ? board.play(text).history.at(-1) : undefined);

  /** Says whether the text was taken. */
  function type(text: string): boolean {
    const [move, ...promotions] = barrier ? [] : ["", "Q", "R", "B", "N"].map((letter) => parse(text + letter));
    const promotion = promotions.find(Boolean);
    if (move) play(move);
    else if (promotion) moveBetween(promotion.from, promotion.to);
    else refuse(barrier ?? `“${clipped(text, 20)}” cannot be played: ${board.whyIllegal(text)}.`);
    return Boolean(move ?? promotion);
  }

  return {
    ...attempt,
    barrier,
    side,
    play,
    refuse,
    moveBetween,
    canMove: (from: string, to: string) => candidates(from, to).length > 0,
    type,
    select: (selected?: string) => set({ selected, isExplaining: attempt.isExplaining }),
    explain: (isExplaining: boolean) => set({ isExplaining }),
  };
}
