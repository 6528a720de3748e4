// The engine's two parts in a game: the opponent, and the giver of hints.

import type { Board, Move } from "pentachess";
import { useRef, useState } from "preact/hooks";
import { promotionWords, sentence } from "../chess/words";
import { begin, useEngine } from "../engine";
import { announce, dismiss, notify } from "../ui/notices";
import { limitsOf, settingsOf } from "./opponent";
import type { GameState } from "./state";

/** A reply that comes sooner than this is hard for a child to follow. */
const PAUSE_MS = 500;
const HINT_MS = 700;

/** Plays the engine's moves, and gives the action of the button that forces one. */
export function useOpponent(play: GameState): () => void {
  const board = play.board.value;
  const { opponent, timeControl } = play.game;
  const [forced, setForced] = useState<Board>();
  const told = useRef(new Set<string>());
  const force = useRef<() => void>(undefined);

  useEngine(
    play.isEnginesTurn && !play.isPaused
      ? async (engine, abort) => {
          const remaining = Math.floor(play.timeLeft(board.turn));
          const limits = timeControl ? { clock: { remaining, increment: timeControl.increment } } : limitsOf(opponent);
          const hurry = new Promise<void>((resolve) => (force.current = resolve));
          if (forced === board) force.current?.();
          const pause = new Promise((resolve) => setTimeout(resolve, Math.min(PAUSE_MS, remaining / 100)));
          const search = await begin(engine, abort, settingsOf(opponent), () => engine.search(board, limits));
          void hurry.then(() => search.stop());
          const [result] = await Promise.all([search.result, Promise.race([pause, hurry])]);
          // The game can have changed a moment before the abort.
          if (!result || abort.aborted || play.board.peek() !== board || play.isPaused) return;
          for (const note of result.notes) if (!told.current.has(note)) notify(sentence(note));
          for (const note of told.current) if (!result.notes.includes(note)) dismiss(sentence(note));
          told.current = new Set(result.notes);
          play.play(result.best);
        }
      : undefined,
    [board],
  );

  return () => {
    setForced(board);
    force.current?.();
  };
}

/** The best move at full strength, once it has been asked for on this board. */
export function useHint(board: Board) {
  const [hint, setHint] = useState<{ board: Board; move?: Move }>();
  const isAsked = hint?.board === board;
  useEngine(
    isAsked && !hint.move
      ? async (engine, abort) => {
          const search = await begin(engine, abort, {}, () => engine.search(board, { moveTime: HINT_MS }));
          const move = (await search.result)?.best;
          if (!move || abort.aborted) return;
          setHint({ board, move });
          announce(`Hint: ${move.piece} ${move.from} to ${move.to}${promotionWords(move)}.`);
        }
      : undefined,
    [board],
  );
  return { isAsked, move: isAsked ? hint.move : undefined, ask: () => setHint({ board }) };
}
