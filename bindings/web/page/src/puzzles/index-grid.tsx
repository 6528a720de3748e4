import { useLayoutEffect, useRef } from "preact/hooks";
import { variantOptions } from "../chess/variants";
import { Select } from "../ui/controls";
import { variantsWithPuzzles } from "./collection";
import type { PuzzleProgress } from "./progress";

/** Every puzzle by number, with the solved ones marked. */
export function IndexGrid({ progress, onChosen }: { progress: PuzzleProgress; onChosen?: () => void }) {
  const { variant, index } = progress.place.value;
  const [puzzles, solved] = [progress.puzzles.value, progress.solved.value];
  const count = puzzles.filter(({ fen }) => solved.has(fen)).length;
  const grid = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const top = grid.current?.querySelector<HTMLElement>("[aria-current=true]")?.offsetTop ?? 0;
    grid.current?.scrollTo({ top: top - grid.current.clientHeight / 2 + 16 });
  }, [variant, index]);
  return (
    <>
      <div class="collection">
        <Select
          label="Game"
          value={variant}
          options={variantOptions(variantsWithPuzzles())}
          onChange={(name) => progress.open(name)}
        />
        <label>
          {count} of {puzzles.length} solved
          <progress max={puzzles.length} value={count} />
        </label>
      </div>
      <div ref={grid} class="puzzle-grid" role="group" aria-label="Puzzles, from easy to hard">
        {puzzles.map(({ fen }, i) => (
          <button
            key={fen}
            type="button"
            class={solved.has(fen) ? "solved" : ""}
            aria-label={`Puzzle ${i + 1}${solved.has(fen) ? ", solved" : ""}`}
            aria-current={i === index}
            tabIndex={i === index ? 0 : -1}
            onClick={() => {
              progress.open(variant, i + 1);
              onChosen?.();
            }}
          >
            {i + 1}
          </button>
        ))}
      </div>
    </>
  );
}
