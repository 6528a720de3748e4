import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./controls";

interface Props {
  title: string;
  onClose: () => void;
  /** Stays in sight, however long the rest is. */
  footer?: ComponentChildren;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, onClose, footer, children }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    // Closing it, and not just removing it, gives the focus back.
    return () => dialog?.close();
  }, []);
  // The children fill the dialog and do the scrolling, so only the backdrop is an event's target here.
  const isOutside = (event: Event) => event.target === element.current;
  const wasPressedOutside = useRef(false);
  return (
    <dialog
      ref={element}
      aria-label={title}
      onCancel={onClose}
      onPointerDown={(event) => (wasPressedOutside.current = isOutside(event))}
      onClick={(event) => wasPressedOutside.current && isOutside(event) && onClose()}
    >
      <div class="sheet-head">
        <h2>{title}</h2>
        <Button look="bare" icon="close" label="Close" onClick={onClose} />
      </div>
      <div class="sheet">{children}</div>
      {footer && <div class="sheet-foot">{footer}</div>}
    </dialog>
  );
}
