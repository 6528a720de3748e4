import type { Color } from "pentachess";
import { Figure } from "./figure";
import { Geometry, type Placement, isDark } from "./geometry";

/** A small picture of a position. */
export function Diagram({ size, pieces, bottom }: { size: number; pieces: Placement; bottom: Color }) {
  return (
    <span class="diagram" style={{ "--size": size }} aria-hidden="true">
      {new Geometry(size, bottom)
        .rows()
        .flat()
        .map((square) => (
          <span key={square} class={isDark(square) ? "dark" : "light"}>
            {pieces[square] && <Figure piece={pieces[square]} />}
          </span>
        ))}
    </span>
  );
}
