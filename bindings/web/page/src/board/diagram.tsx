import type { Color } from "pentachess";
import { Figure } from "./figure";
import { Geometry, type Placement, type Shape, isDark, shapeStyle } from "./geometry";

/** A small picture of a position. */
export function Diagram({ board, bottom = "white" }: { board: Shape & { pieces: Placement }; bottom?: Color }) {
  const { pieces } = board;
  return (
    <span class="diagram" style={shapeStyle(board)} aria-hidden="true">
      {new Geometry(board, bottom)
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
