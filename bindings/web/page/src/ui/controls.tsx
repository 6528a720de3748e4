import type { Judgement } from "pentachess";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Icon, type IconName } from "./icon";

interface ButtonProps {
  label: string;
  /** For a screen reader, where the label alone would not tell it from others. */
  name?: string;
  icon?: IconName;
  /** A `tool` has its label under its icon, and a `bare` one shows only the icon. */
  look?: "plain" | "primary" | "danger" | "tool" | "bare";
  disabled?: boolean;
  /** It takes the focus when it appears. */
  isFocused?: boolean;
  /** A double tap presses it once. */
  isOnce?: boolean;
  onClick: () => void;
}

/** A disabled button stays focusable, so that the keyboard keeps its place when one is used up. */
export function Button({
  label,
  name,
  icon,
  look = "plain",
  disabled = false,
  isFocused,
  isOnce,
  onClick,
}: ButtonProps) {
  const element = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (isFocused) element.current?.focus();
  }, [isFocused]);
  const title = look === "bare" ? label : undefined;
  return (
    <button
      ref={element}
      type="button"
      class={`button ${look}`}
      aria-label={name ?? title}
      title={title}
      aria-disabled={disabled}
      data-once={isOnce}
      onClick={() => disabled || onClick()}
    >
      {icon && <Icon name={icon} />}
      {look !== "bare" && label}
    </button>
  );
}

export const Tool = (props: ButtonProps) => <Button look="tool" {...props} />;

/** Shown for as long as the latest change to the record is a removal. */
export function Undo({ record }: { record: { canUndo: boolean; undo(): void } }) {
  return record.canUndo ? <Button label="Undo" onClick={() => record.undo()} /> : null;
}

interface ChoiceProps<T> {
  label: string;
  value: T;
  options: readonly (readonly [T, string])[];
  onChange: (value: T) => void;
}

/** One of a few options, side by side. */
export function Choice<T extends string | number>({ label, value, options, onChange }: ChoiceProps<T>) {
  const name = useId();
  return (
    <fieldset class="choice">
      <legend>{label}</legend>
      <div>
        {options.map(([option, text]) => (
          <label key={option}>
            <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
            <span>{text}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

/** One of many options, in a menu. */
export function Select<T extends string | number>({ label, value, options, onChange }: ChoiceProps<T>) {
  const id = useId();
  function choose(index: number) {
    const option = options[index];
    if (option) onChange(option[0]);
  }
  return (
    <div class="select">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => choose(event.currentTarget.selectedIndex)}>
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Switch({ label, on, onChange }: { label: string; on: boolean; onChange: (on: boolean) => void }) {
  return (
    <label class="switch">
      <input type="checkbox" role="switch" checked={on} onChange={() => onChange(!on)} />
      {label}
    </label>
  );
}

export interface StatusProps {
  title: string;
  tone?: "plain" | "good" | "bad" | Judgement;
  detail?: ComponentChildren;
  children?: ComponentChildren;
}

/** What is going on, with what can be done about it. Its height never changes, so nothing under it moves. */
export function Status({ title, tone = "plain", detail, children }: StatusProps) {
  return (
    <div class={`status ${tone}`}>
      <div>
        <h2>{title}</h2>
        {detail && <p>{detail}</p>}
      </div>
      {children}
    </div>
  );
}
