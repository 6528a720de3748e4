import { Board } from "pentachess";
import { useMemo, useRef } from "preact/hooks";
import { Button, Status, type StatusProps } from "../ui/controls";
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

  const { variant } = mover.board;
  const example = useMemo(
    () =>
      new Board(variant).legalMoves
        .map(({ san }) => san)
        .toSorted()
        .at(-1),
    [variant],
  );
  return (
    <form class="entry" onSubmit={onSubmit}>
      <input
        ref={field}
        type="text"
        aria-label="Type a move"
        placeholder={example ? `Type a move: ${example}` : "Type a move"}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        enterkeyhint="go"
        onKeyDown={(event) => event.key === "Escape" && event.currentTarget.blur()}
      />
    </form>
  );
}

/** The status beside a board on which moves are made. Why one was refused takes the place of the detail. */
export function BoardStatus({ mover, detail, children, ...status }: StatusProps & { mover: Mover }) {
  const { board, refusal, isExplaining } = mover;
  const explanation = board.explainCheck();

  function toggle() {
    if (!isExplaining && explanation) announce(explanation);
    mover.explain(!isExplaining);
  }

  const advice = refusal && <span class="advice">{refusal}</span>;
  const explain = explanation && (
    <button type="button" class="explain" aria-expanded={Boolean(isExplaining)} onClick={toggle}>
      Explain {board.legalMoves.length > 0 ? "the check" : "the mate"}
    </button>
  );
  return (
    <>
      <Status
        {...status}
        tone={refusal ? "bad" : status.tone}
        detail={
          <>
            {advice || detail}
            {explain && " "}
            {explain}
          </>
        }
      >
        {children}
      </Status>
      {isExplaining && (
        <div class="explanation" role="note" tabIndex={0}>
          <p>{explanation}</p>
          <Button look="bare" icon="close" label="Hide" onClick={toggle} />
        </div>
      )}
    </>
  );
}
