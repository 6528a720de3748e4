import { Board, type Variant, type VariantList, readVariants } from "pentachess";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Diagram } from "../board/diagram";
import { isOwn, rulesOf, titleOf, variantsWith } from "../chess/variants";
import { clipped, counted, sentence } from "../chess/words";
import { Field, OpenFile } from "../share/field";

const EXAMPLE = `[wide:gardner]
maxFile = f
startFen = rnbqkr/pppppp/6/PPPPPP/RNBQKR w - - 0 1`;

interface CardProps {
  variant: Variant;
  isCurrent?: boolean;
  notes?: string[];
  onClick: () => void;
  children?: ComponentChildren;
}

/** A variant's start position, its name and a line of its rules, as a button. */
export function GameCard({ variant, isCurrent, notes = [], onClick, children }: CardProps) {
  const start = useMemo(() => new Board(variant), [variant]);
  return (
    <button type="button" class="record" aria-current={isCurrent} onClick={onClick}>
      <Diagram board={start} />
      <span class="about">
        <strong>{titleOf(variant)}</strong> <span>{rulesOf(variant)}</span>
        {notes.length > 0 && <em>{notes.map(sentence).join(" ")}</em>}
      </span>
      {children}
    </button>
  );
}

interface Props {
  current: Variant;
  canPlay: (variant: Variant) => boolean;
  onChoose: (variant: Variant) => void;
}

/** The built-in variants, and a field for the user's own. */
export function GameChoice({ current, canPlay, onChoose }: Props) {
  const [loaded, setLoaded] = useState<VariantList>();
  const results = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => results.current?.scrollIntoView({ block: "nearest" }), [loaded]);

  /** The text is not used up, as it may define games for another day. */
  function load(source: string | ArrayBuffer): boolean {
    setLoaded(undefined);
    setLoaded(readVariants(source));
    return false;
  }

  const row = (variant: Variant, notes: string[] = []) => (
    <li key={variant}>
      <GameCard variant={variant} isCurrent={variant === current} onClick={() => onChoose(variant)} notes={notes} />
    </li>
  );
  const own = loaded?.variants.filter(({ variant }) => isOwn(variant) && canPlay(variant)) ?? [];
  return (
    <>
      <ul class="records" aria-label="Games">
        {variantsWith(current)
          .filter(canPlay)
          .map((variant) => row(variant))}
      </ul>
      <Field
        label="Definition"
        caption="Your own rules, as in a variants.ini"
        initial={EXAMPLE}
        isMultiline
        isForImport
        onLoad={load}
        buttons={({ attempt }) => <OpenFile attempt={attempt} onOpen={load} />}
      />
      {loaded && (
        <div ref={results}>
          <ul class="records" aria-label="Your games">
            {own.map(({ variant, notes }) => row(variant, notes))}
          </ul>
          {own.length === 0 && <p class="note">It adds no game that this opponent can play.</p>}
          {loaded.refused.length > 0 && (
            <details class="problem" open={loaded.refused.length <= own.length}>
              <summary>{counted(loaded.refused.length, "game")} cannot be played</summary>
              {loaded.refused.map(({ name, error }, i) => (
                <p key={i}>
                  <strong>{clipped(name, 30)}:</strong> {sentence(clipped(error))}
                </p>
              ))}
            </details>
          )}
        </div>
      )}
    </>
  );
}
