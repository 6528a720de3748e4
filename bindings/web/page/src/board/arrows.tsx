import type { Geometry } from "./geometry";

/** An arrow, or a ring if both squares are the same. */
export interface Arrow {
  from: string;
  to: string;
  kind: "best" | "alternative" | "answer" | "good" | "bad" | "drawn";
}

export function arrowOf(uci: string, kind: Arrow["kind"]): Arrow {
  return { from: uci.slice(0, 2), to: uci.slice(2, 4), kind };
}

export function Arrows({ arrows, geometry }: { arrows: Arrow[]; geometry: Geometry }) {
  return (
    <svg class="arrows" viewBox={`0 0 ${geometry.files} ${geometry.ranks}`} aria-hidden="true">
      {arrows.map(({ from, to, kind }) => {
        const [tail, tip] = [geometry.centre(from), geometry.centre(to)];
        const key = from + to + kind;
        if (from === to) return <circle key={key} class={kind} data-arrow={from} cx={tail.x} cy={tail.y} r={0.45} />;
        const length = Math.hypot(tip.x - tail.x, tip.y - tail.y);
        const degrees = (Math.atan2(tip.y - tail.y, tip.x - tail.x) * 180) / Math.PI;
        const width = kind === "alternative" || kind === "answer" ? 0.045 : 0.07;
        const [neck, barb] = [length - 5 * width, 3 * width];
        return (
          <path
            key={key}
            class={kind}
            data-arrow={from + to}
            transform={`translate(${tail.x} ${tail.y}) rotate(${degrees})`}
            d={`M.2 ${width}a${width} ${width} 0 0 1 0 ${-2 * width}H${neck}V${-barb}L${length} 0L${neck} ${barb}V${width}z`}
          />
        );
      })}
    </svg>
  );
}
