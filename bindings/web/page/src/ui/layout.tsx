import type { ComponentChildren } from "preact";
import { type Shape, shapeStyle } from "../board/geometry";
import { failure, startEngine } from "../engine";
import { Button } from "./controls";
import { dismiss, notices } from "./notices";

interface Props {
  shape: Shape;
  board: ComponentChildren;
  /** Bars at the board's edges. */
  above?: ComponentChildren;
  below?: ComponentChildren;
  evalBar?: ComponentChildren;
  status: ComponentChildren;
  tools: ComponentChildren;
  /** What the screen has to show apart from the moves. It scrolls by itself. */
  details?: ComponentChildren;
  /** The move list and the field for typed moves. */
  children?: ComponentChildren;
}

/** The layout that every screen shares. It fills the window, and only parts of the panel scroll. */
export function Layout({ shape, board, above, below, evalBar, status, tools, details, children }: Props) {
  return (
    <main class="layout" style={{ ...shapeStyle(shape), "--bars": [above, below].filter(Boolean).length }}>
      <div class="table">
        {above}
        <div class="board-row">
          {evalBar}
          {board}
        </div>
        {below}
      </div>
      <div class="panel">
        {status}
        <div class="tools">{tools}</div>
        <Banners />
        {details && (
          <div class="details" role="group" aria-label="Details" tabIndex={0}>
            {details}
          </div>
        )}
        {children}
      </div>
    </main>
  );
}

function Banners() {
  return (
    <div class="banners">
      {failure.value && (
        <div class="banner failure" role="alert">
          <p>{failure.value} Your game is safe.</p>
          <Button label="Try again" onClick={() => void startEngine()} />
        </div>
      )}
      {notices.value.map(({ text, action }) => (
        <div key={text} class="banner" role="alert">
          <p>{text}</p>
          {action && <Button label={action.label} onClick={action.run} />}
          <Button look="bare" icon="close" label="Dismiss" onClick={() => dismiss(text)} />
        </div>
      ))}
    </div>
  );
}
