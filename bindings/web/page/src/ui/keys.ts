import { useLayoutEffect } from "preact/hooks";

/** Shortcuts by `KeyboardEvent.key`. They yield to fields, dialogs, the board's cursor and the browser's own. */
export function useKeys(actions: Partial<Record<string, () => void>>) {
  useLayoutEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      const action = actions[event.key];
      const isTaken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
      const isInField =
        event.target instanceof Element && event.target.closest("input:not([role=switch]), textarea, select");
      if (!action || isTaken || isInField || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      action();
    }
    document.addEventListener("keydown", onKeyDown);
    return () => document.removeEventListener("keydown", onKeyDown);
  });
}
