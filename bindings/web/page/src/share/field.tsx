import type { ComponentChildren } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { problemOf } from "../chess/words";
import { Button } from "../ui/controls";
import { announce } from "../ui/notices";

interface Props {
  label: string;
  initial: string;
  /** What is already known to be wrong with `initial`. */
  problem?: string;
  /** Throws if the text is bad. */
  onLoad: (text: string) => void;
  /** Makes it a field of several lines, which a file can fill. It throws if the file will not do. */
  readFile?: (file: File) => Promise<string>;
  children?: ComponentChildren;
}

/** Text to copy out, or to replace and load. What is wrong with it is said beside it. */
export function Field({ label, initial, problem: firstProblem, onLoad, readFile, children }: Props) {
  const id = useId();
  const chooser = useRef<HTMLInputElement>(null);
  const [text, setText] = useState(initial);
  const [problem, setProblem] = useState(firstProblem);
  const [isCopied, setCopied] = useState(false);

  function edit(value: string) {
    setText(value);
    setProblem(undefined);
    setCopied(false);
  }

  async function load(source: () => string | Promise<string>) {
    try {
      const value = await source();
      edit(value);
      onLoad(value);
    } catch (error) {
      setProblem(problemOf(error));
    }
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
    void load(() => text);
  }

  function onFile({ currentTarget }: { currentTarget: HTMLInputElement }) {
    const file = currentTarget.files?.[0];
    if (file && readFile) void load(() => readFile(file));
    currentTarget.value = "";
  }

  const control = {
    id,
    value: text,
    spellcheck: false,
    "aria-invalid": problem !== undefined,
    "aria-describedby": `${id}-problem`,
    onInput: (event: { currentTarget: { value: string } }) => edit(event.currentTarget.value),
    onFocus: (event: { currentTarget: { select(): void } }) => text === initial && event.currentTarget.select(),
  };
  return (
    <form class="field" onSubmit={onSubmit}>
      <label for={id}>{label}</label>
      {readFile ? (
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
          onClick={() => void copy()}
        />
        {children}
        {readFile && <Button label="Open file…" onClick={() => chooser.current?.click()} />}
        {readFile && <input ref={chooser} type="file" hidden onChange={onFile} />}
        <button type="submit" aria-label={`Load ${label}`} class={text === initial ? "button plain" : "button primary"}>
          Load
        </button>
      </div>
    </form>
  );
}
