import type { ComponentChildren } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { problemOf } from "../chess/words";
import { read, write } from "../store/storage";
import { Button } from "../ui/controls";
import { announce } from "../ui/notices";
import { MAX_CHARACTERS, checkSize } from "./read";

/** What was typed into a field in place of `initial`. The tab keeps it until it is loaded, whatever closes the dialog. */
interface Typed {
  initial: string;
  text: string;
}

function useTyped(label: string): [Typed | undefined, (typed?: Typed) => void] {
  const key = `typed.${label}`;
  const [typed, setTyped] = useState(() => {
    const { initial, text } = read("sessionStorage", key);
    return typeof initial === "string" && typeof text === "string" ? { initial, text } : undefined;
  });
  return [
    typed,
    (next) => {
      setTyped(next);
      write("sessionStorage", key, next && next.text.length <= MAX_CHARACTERS ? next : {});
    },
  ];
}

/** What further buttons of a field can do with it. */
export interface FieldControls {
  text: string;
  /** The text is not there yet, so there is nothing to take out. */
  isWaiting: boolean;
  /** Shows beside the field whatever `action` throws. */
  attempt: (action: () => Promise<void>) => void;
}

/** A field's button for a file in place of its text. */
export function OpenFile({
  attempt,
  onOpen,
}: Pick<FieldControls, "attempt"> & { onOpen: (file: ArrayBuffer) => void }) {
  const chooser = useRef<HTMLInputElement>(null);

  async function open(input: HTMLInputElement) {
    const file = input.files?.[0];
    input.value = "";
    if (!file) return;
    checkSize(file.size, "file");
    onOpen(await file.arrayBuffer());
  }

  return (
    <>
      <Button label="Open file…" onClick={() => chooser.current?.click()} />
      <input ref={chooser} type="file" hidden onChange={({ currentTarget }) => attempt(() => open(currentTarget))} />
    </>
  );
}

interface Props {
  label: string;
  /** Shown in place of the label. */
  caption?: string;
  initial: string;
  /** What is already known to be wrong with `initial`. */
  problem?: string;
  /** Shown in place of `initial` while that is not ready. */
  waitingFor?: string;
  isMultiline?: boolean;
  /** `initial` is only an example. */
  isForImport?: boolean;
  /** Throws if the text is bad. Returns false if it has not been used up, and so must be kept. */
  onLoad: (text: string) => boolean | void;
  buttons?: (controls: FieldControls) => ComponentChildren;
}

/** Text to copy out, or to replace and load. What is wrong with it is said beside it. */
export function Field(props: Props) {
  const { label, caption = label, initial, waitingFor, isMultiline, isForImport, onLoad, buttons } = props;
  const id = useId();
  const [typed, setTyped] = useTyped(label);
  // What was typed over another game's text waits behind a button, so that sharing this game stays one step.
  const [isEdited, setEdited] = useState(typed?.initial === initial);
  const [problem, setProblem] = useState(props.problem);
  const [isCopied, setCopied] = useState(false);
  const isWaiting = waitingFor !== undefined && !isEdited;
  const text = isEdited && typed ? typed.text : isWaiting ? "" : initial;

  function show(isTyped: boolean) {
    setEdited(isTyped);
    setProblem(undefined);
    setCopied(false);
  }

  function attempt(action: () => Promise<void>) {
    setProblem(undefined);
    action().catch((error: unknown) => setProblem(problemOf(error)));
  }

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
      announce(`${label} copied.`);
    } catch {
      setProblem("This browser does not let the page copy. Select the text, and copy it yourself.");
    }
  }

  function onSubmit(event: Event) {
    event.preventDefault();
    attempt(async () => {
      if (onLoad(text) !== false && isEdited) setTyped(undefined);
    });
  }

  const control = {
    id,
    value: text,
    placeholder: waitingFor,
    spellcheck: false,
    "aria-invalid": problem !== undefined,
    "aria-describedby": `${id}-problem`,
    onInput({ currentTarget }: { currentTarget: { value: string } }) {
      setTyped({ initial, text: currentTarget.value });
      show(true);
    },
    onFocus: (event: { currentTarget: { select(): void } }) => isEdited || event.currentTarget.select(),
  };
  return (
    <form class="field" onSubmit={onSubmit}>
      <div class="field-head">
        <label for={id}>{caption}</label>
        {typed?.text && !isForImport && (
          <button type="button" onClick={() => show(!isEdited)}>
            {isEdited ? `Show this game's ${label}` : `Show the ${label} that you typed`}
          </button>
        )}
      </div>
      {isMultiline ? (
        <textarea {...control} rows={6} />
      ) : (
        <input {...control} type="text" autocapitalize="off" autocomplete="off" />
      )}
      <p id={`${id}-problem`} class="problem" role="alert">
        {problem}
      </p>
      <div class="actions">
        <Button
          label={isCopied ? "Copied" : "Copy"}
          name={isCopied ? undefined : `Copy ${label}`}
          disabled={isWaiting}
          onClick={() => void copy()}
        />
        {buttons?.({ text, isWaiting, attempt })}
        <button type="submit" aria-label={`Load ${label}`} class={isEdited ? "button primary" : "button plain"}>
          Load
        </button>
      </div>
    </form>
  );
}
