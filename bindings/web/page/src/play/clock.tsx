import type { Color } from "pentachess";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { capitalized } from "../chess/words";
import { engine } from "../engine";
import type { Contest } from "./contest";

const TICK_MS = 100;
const LOW_MS = 10_000;

/** The clocks start after the first move, and run only while the game is on the screen and its engine is there. */
export function useClocks(contest: Contest) {
  const game = contest.game.value;
  const isWaiting = contest.isEnginesTurn && !engine.value;
  const isRunning = game.timeControl !== null && game.moves.length > 0 && !contest.ending.value && !isWaiting;
  useLayoutEffect(() => {
    if (!isRunning) return undefined;
    const remember = () => contest.rememberClock();
    const timer = setInterval(() => contest.checkFlag(), TICK_MS);
    contest.runClock();
    addEventListener("pagehide", remember);
    return () => {
      removeEventListener("pagehide", remember);
      clearInterval(timer);
      contest.stopClock();
    };
  }, [contest, game, isRunning]);
}

function clockText(left: number): string {
  if (left < LOW_MS) return `0:0${(Math.floor(left / 100) / 10).toFixed(1)}`;
  const seconds = Math.floor(left / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function Clock({ contest, side }: { contest: Contest; side: Color }) {
  const [, redraw] = useState("");
  useEffect(() => {
    const timer = setInterval(() => redraw(clockText(contest.timeLeft(side))), TICK_MS);
    return () => clearInterval(timer);
  }, [contest, side]);
  const left = contest.timeLeft(side);
  return (
    <span class={left < LOW_MS ? "clock low" : "clock"} role="timer" aria-label={`${capitalized(side)}'s clock`}>
      {clockText(left)}
    </span>
  );
}
