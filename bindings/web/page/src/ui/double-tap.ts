const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PIXELS = 24;

const controlAt = ({ target }: Event) => (target instanceof Element ? target.closest("button, a") : null);
const labelOf = (control: Element) => `${control.ariaLabel} ${control.textContent}`;

/**
 * A button often puts something else where it was. The second tap of a double tap then counts for nothing: it
 * reaches only the very same button, and not even that if the button has `data-once`.
 */
export function ignoreDoubleTaps() {
  let first: { control: Element; label: string; x: number; y: number; time: number } | undefined;
  let isIgnoring = false;

  function isStray(event: MouseEvent): boolean {
    if (!first || event.timeStamp - first.time > DOUBLE_TAP_MS) return false;
    if (Math.hypot(event.clientX - first.x, event.clientY - first.y) > DOUBLE_TAP_PIXELS) return false;
    const { control, label } = first;
    return controlAt(event) !== control || labelOf(control) !== label || control.hasAttribute("data-once");
  }

  function filter(event: MouseEvent) {
    // A click from the keyboard or a screen reader is always meant.
    if (event.type === "click" && event.detail === 0) return;
    if (event.type === "pointerdown") isIgnoring = isStray(event);
    if (isIgnoring) {
      event.preventDefault();
      event.stopPropagation();
      isIgnoring = event.type !== "click";
    } else if (event.type === "click") {
      const control = controlAt(event);
      const place = { x: event.clientX, y: event.clientY, time: event.timeStamp };
      first = control ? { control, label: labelOf(control), ...place } : undefined;
    }
  }

  for (const type of ["pointerdown", "mousedown", "pointerup", "click"] as const) addEventListener(type, filter, true);
}
