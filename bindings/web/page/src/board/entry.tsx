import { useRef } from "preact/hooks";
import { Button } from "../ui/controls";
import { useKeys } from "../ui/keys";
import { announce } from "../ui/notices";
import type { Mover } from "./mover";

/** The field for typed moves. */
export function MoveEntry({ mover }: { mover: Mover }) {
  const field = useRef<HTMLInputElement>(null);
  useKeys({ m: () => field.current?.focus() });

  function onSubmit(event: Event) {
    event.preventDefault();
    const text = field.current?.value.trim();
    if (!field.current || !text) return;
    if (mover.type(text)) field.current.value = "";
    else field.current.select();
  }

  const example = mover.board.size === 8 ? "Nf3 or e2e4" : "b3 or b2b3";
  return (
    <form class="entry" onSubmit={onSubmit}>
      <input
        ref={field}
        type="text"
        aria-label="Type a move"
        placeholder={`Type a move, such as ${example}`}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        enterkeyhint="go"
        onKeyDown={(event) => event.key === "Escape" && event.currentTarget.blur()}
      />
    </form>
  );
}

/** Why a move was refused, and the explanation of a check for whoever asks. */
export function Advice({ mover }: { mover: Mover }) {
  const { board, refusal, isExplaining } = mover;
  const explanation = board.explainCheck();
  if (refusal && !explanation) return <p class="advice refusal">{refusal}</p>;
  if (!explanation) return null;

  function toggle() {
    if (!isExplaining && explanation) announce(explanation);
    mover.explain(!isExplaining);
  }

  return (
    <div class={refusal ? "advice check refusal" : "advice check"}>
      <p>{refusal ?? (board.legalMoves.length > 0 ? "The king is in check." : "The king cannot escape.")}</p>
      <Button label={isExplaining ? "Hide" : "Explain"} onClick={toggle} />
      {isExplaining && <p class="explanation">{explanation}</p>}
    </div>
  );
}
