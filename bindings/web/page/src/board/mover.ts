import type { Board, Color, Move } from "pentachess";
import { useLayoutEffect, useState } from "preact/hooks";
import { clipped, other, sentence } from "../chess/words";
import { announce } from "../ui/notices";
import { distance } from "./geometry";

/** A move half made, or refused. It is forgotten when the board changes, except by the awaited reply. */
interface Attempt {
  board: Board;
  selected?: string;
  /** From and to, for as soon as the opponent has moved. */
  premove?: [string, string];
  /** The promotions to choose among. */
  promotions?: Move[];
  refusal?: string;
  isExplaining?: boolean;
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
    const from = last.premove?.[0] ?? last.selected;
    const goesOn = from && board.pieces[from]?.color === side && !barrier && board.undo().fen === last.board.fen;
    if (goesOn && last.premove) moveBetween(...last.premove);
    else set({ selected: goesOn ? from : undefined });
  }, [board]);

  function premove(from: string, to: string) {
    set({ premove: [from, to] });
    announce(`Your next move will be ${from} to ${to}. Escape cancels it.`);
  }

  function refuse(refusal: string) {
    set({ refusal });
    announce(refusal);
  }

  function play(move: Move) {
    set({});
    onMove(move);
  }

  function moveBetween(from: string, to: string) {
    // Many castle by dropping the king on the rook.
    const isOwnRook = board.pieces[to]?.kind === "rook" && board.pieces[to].color === board.turn;
    const castlesThere = (move: Move) =>
      isOwnRook && move.san.startsWith("O-O") && to[1] === from[1] && distance(move.to, to) < distance(from, to);
    const moves = board.legalMoves.filter((move) => move.from === from && (move.to === to || castlesThere(move)));
    const [first] = moves;
    if (canPremove) premove(from, to);
    else if (barrier) refuse(barrier);
    else if (!first) refuse(sentence(board.whyIllegal(from + to) ?? "that move is illegal"));
    else if (first.promotion) set({ promotions: moves });
    else play(first);
  }

  const parse = (text: string) => (board.whyIllegal(text) === null ? board.play(text).history.at(-1) : undefined);

  /** Says whether the text was taken. */
  function type(text: string): boolean {
    const [move, queening] = barrier ? [] : [parse(text), parse(`${text}Q`)];
    if (move) play(move);
    else if (queening) moveBetween(queening.from, queening.to);
    else refuse(barrier ?? `“${clipped(text, 20)}” cannot be played: ${board.whyIllegal(text)}.`);
    return Boolean(move ?? queening);
  }

  return {
    ...attempt,
    barrier,
    side,
    play,
    refuse,
    moveBetween,
    type,
    select: (selected?: string) => set({ selected, isExplaining: attempt.isExplaining }),
    explain: (isExplaining: boolean) => set({ isExplaining }),
  };
}
