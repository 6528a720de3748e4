import type { ComponentChildren } from "preact";

interface Props {
  board: ComponentChildren;
  above?: ComponentChildren;
  below?: ComponentChildren;
  /** At the board's left edge. */
  gauge?: ComponentChildren;
  /** The panel, beside the board or on a phone under it. */
  children: ComponentChildren;
}

/** The layout that every screen shares. */
export function Stage({ board, above, below, gauge, children }: Props) {
  return (
    <div class={above ? "stage with-bars" : "stage"}>
      <div class="table">
        {above}
        <div class="board-row">
          {gauge}
          {board}
        </div>
        {below}
      </div>
      <div class="panel">{children}</div>
    </div>
  );
}
