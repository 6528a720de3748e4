import { Board, type Variant, describeVariant } from "pentachess";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { Diagram } from "../board/diagram";
import { titleOf } from "../chess/variants";
import { sentence } from "../chess/words";

interface CardProps {
  variant: Variant;
  isCurrent?: boolean;
  onClick: () => void;
  children?: ComponentChildren;
}

/** A variant's start position, its name and a line of its rules, as a button. */
export function GameCard({ variant, isCurrent, onClick, children }: CardProps) {
  const start = useMemo(() => new Board(variant), [variant]);
  return (
    <button type="button" class="record" aria-current={isCurrent} onClick={onClick}>
      <Diagram board={start} />
      <span class="about">
        <strong>{titleOf(variant)}</strong> <span>{sentence(describeVariant(variant).rules)}</span>
      </span>
      {children}
    </button>
  );
}

interface Props {
  offered: Variant[];
  current: Variant;
  onChoose: (variant: Variant) => void;
}

export function GameChoice({ offered, current, onChoose }: Props) {
  return (
    <ul class="records">
      {offered.map((variant) => (
        <li key={variant}>
          <GameCard variant={variant} isCurrent={variant === current} onClick={() => onChoose(variant)} />
        </li>
      ))}
    </ul>
  );
}
