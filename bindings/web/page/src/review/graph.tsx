import type { Verdict } from "pentachess";
import { percent, whiteChances } from "../chess/words";

interface Props {
  /** Those known so far. */
  verdicts: Verdict[];
  /** Half-moves in the game. */
  length: number;
  current: number;
  onSelect: (index: number) => void;
}

/** White's winning chances through the game, with a dot after each mistake. */
export function Graph({ verdicts, length, current, onSelect }: Props) {
  const points = verdicts.map(({ chances, turn }, i) => ({
    x: (100 * i) / length,
    y: 96 - 92 * whiteChances(chances, turn),
  }));
  const curve = points.map(({ x, y }) => `${x} ${y}`).join("L");
  const here = verdicts[current];

  function point(event: PointerEvent) {
    if (event.buttons !== 1) return;
    const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
    onSelect(Math.min(length, Math.max(0, Math.round(((event.clientX - left) / width) * length))));
  }

  return (
    <div
      class="graph"
      role="slider"
      tabIndex={0}
      aria-label="Winning chances through the game"
      aria-valuemin={0}
      aria-valuemax={length}
      aria-valuenow={current}
      aria-valuetext={`After ${current} half-moves${here ? `, White has ${percent(whiteChances(here.chances, here.turn))}` : ""}`}
      onPointerDown={point}
      onPointerMove={point}
    >
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        {curve && <path class="black" d={`M0 0L${curve}V0z`} />}
        {curve && <path class="white" d={`M0 100L${curve}V100z`} />}
        <path class="level" d="M0 50H100" />
        <path class="cursor" d={`M${(100 * current) / length} 0V100`} />
      </svg>
      {points.map(({ x, y }, i) => {
        const judgement = verdicts[i - 1]?.played?.judgement;
        return judgement && <span key={i} class={`dot ${judgement}`} style={{ left: `${x}%`, top: `${y}%` }} />;
      })}
    </div>
  );
}
