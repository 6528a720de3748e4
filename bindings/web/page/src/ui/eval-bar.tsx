import type { Color } from "pentachess";
import { useRef } from "preact/hooks";

/** While White's `chances` are unknown it stays where it was, so that it does not twitch. */
export function EvalBar({ chances, bottom }: { chances: number | undefined; bottom: Color }) {
  const shown = useRef(0.5);
  shown.current = chances ?? shown.current;
  const now = Math.round(shown.current * 100);
  return (
    <div
      class={`eval-bar from-${bottom}`}
      role="meter"
      aria-label="White's winning chances"
      aria-valuemin={0}
      aria-valuemax={100}
      aria-valuenow={now}
    >
      <div style={{ "--share": shown.current }} />
    </div>
  );
}
