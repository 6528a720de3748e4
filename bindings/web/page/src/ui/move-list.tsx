import { Fragment } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Tree, type TreeNode, alternatives, isNullMove, lineFrom } from "../chess/tree";
import { capitalized, moveNumber, other, resultText, spokenMove } from "../chess/words";
import { Button } from "./controls";
import { useKeys } from "./keys";
import { announce } from "./notices";

/** A judgement of a move: its sign, and a name for its colour. */
export type Badge = readonly [string, string];

export const BADGES = {
  inaccuracy: ["?!", "inaccuracy"],
  mistake: ["?", "mistake"],
  blunder: ["??", "blunder"],
} as const;

/** PGN's numeric annotation glyphs that judge a move. */
const MOVE_GLYPHS: Partial<Record<number, Badge>> = {
  1: ["!", "good"],
  2: BADGES.mistake,
  3: ["!!", "good"],
  4: BADGES.blunder,
  5: ["!?", "interesting"],
  6: BADGES.inaccuracy,
};

/** The other glyphs in common use, with their meanings. The rest are shown by number. */
const OTHER_GLYPHS: Partial<Record<number, [string, string]>> = {
  7: ["□", "The only move"],
  10: ["=", "Equal"],
  13: ["∞", "Unclear"],
  14: ["+=", "White is slightly better"],
  15: ["=+", "Black is slightly better"],
  16: ["±", "White is better"],
  17: ["∓", "Black is better"],
  18: ["+−", "White is winning"],
  19: ["−+", "Black is winning"],
  ...forBothSides(22, "⊙", "is in zugzwang"),
  ...forBothSides(36, "↑", "has the initiative"),
  ...forBothSides(40, "→", "has the attack"),
  ...forBothSides(44, "=∞", "has compensation"),
  ...forBothSides(132, "⇆", "has counterplay"),
  ...forBothSides(138, "⊕", "is short of time"),
  140: ["∆", "With the idea"],
  146: ["N", "A novelty"],
};

function forBothSides(glyph: number, sign: string, meaning: string): Record<number, [string, string]> {
  return { [glyph]: [sign, `White ${meaning}`], [glyph + 1]: [sign, `Black ${meaning}`] };
}

/** The judgement that the game's own annotator gave a move. */
export const annotatorsBadge = (node: TreeNode) => node.glyphs.map((glyph) => MOVE_GLYPHS[glyph]).find(Boolean);

function otherGlyphs({ glyphs }: TreeNode) {
  return glyphs
    .filter((glyph) => !MOVE_GLYPHS[glyph])
    .map((glyph) => {
      const [sign, meaning] = OTHER_GLYPHS[glyph] ?? [`$${glyph}`];
      return (
        <span key={glyph} class="glyph" title={meaning}>
          {` ${sign}`}
        </span>
      );
    });
}

/** A comment without the commands, such as `[%clk 0:03:00]`, that programs leave in it for each other. */
const prose = (comment: string) => comment.replaceAll(/\[%[^[\]]*\]/g, "").trim();

interface Props {
  tree: Tree;
  current: TreeNode;
  onSelect: (node: TreeNode) => void;
  onFlip: () => void;
  badgeOf?: (node: TreeNode) => Badge | undefined;
  /** Shown above the moves. */
  caption?: string;
  /** Shown while there are no moves. */
  placeholder?: string;
}

/** The moves in two columns, with comments and variations between the rows, and buttons to step through them. */
export function MoveList({ tree, current, onSelect, onFlip, badgeOf = annotatorsBadge, caption, placeholder }: Props) {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // Not scrollIntoView, which would also scroll whatever is around the list.
    const top = list.current?.querySelector<HTMLElement>("[aria-current=true]")?.offsetTop;
    list.current?.scrollTo({ top: top === undefined ? 0 : top - list.current.clientHeight / 2 + 15 });
  }, [current]);

  function go(node: TreeNode | undefined) {
    if (!node || node === current) return;
    const board = tree.board(node);
    announce(isNullMove(node) ? `${capitalized(other(board.turn))} passes.` : spokenMove(board));
    onSelect(node);
  }

  function move(node: TreeNode, prefix = "") {
    const [sign, name] = badgeOf(node) ?? [];
    return (
      <button
        type="button"
        class={`move ${name ?? ""}`}
        aria-current={node === current}
        tabIndex={node === current ? 0 : -1}
        onClick={() => go(node)}
      >
        {prefix && <small>{prefix}</small>}
        {node.san}
        {sign}
        {otherGlyphs(node)}
      </button>
    );
  }

  function notes(node: TreeNode) {
    return (
      <>
        {prose(node.comment) && <span class="comment">{prose(node.comment)}</span>}
        {alternatives(node).map(variation)}
      </>
    );
  }

  function variation(first: TreeNode, key: number) {
    return (
      <div key={key} class="variation">
        {first.preface && <span class="comment">{prose(first.preface)}</span>}
        {lineFrom(first).map((node) => (
          <Fragment key={node.ply}>
            {move(node, node.ply % 2 === 1 || node === first || hasNotes(node.parent) ? moveNumber(node.ply - 1) : "")}
            {notes(node)}
          </Fragment>
        ))}
      </div>
    );
  }

  function row(node: TreeNode) {
    const isWhite = node.ply % 2 === 1;
    const startsRow = isWhite || node.parent === tree.root || hasNotes(node.parent);
    return (
      <Fragment key={node.ply}>
        {startsRow && <span class="number">{Math.ceil(node.ply / 2)}</span>}
        {startsRow && !isWhite && <span class="gap">…</span>}
        {move(node)}
        {hasNotes(node) && <div class="notes">{notes(node)}</div>}
      </Fragment>
    );
  }

  const siblings = current.parent?.children ?? [];
  const steps = {
    Home: () => go(tree.root),
    ArrowLeft: () => go(current.parent),
    ArrowRight: () => go(current.children[0]),
    End: () => go(lineFrom(current).at(-1)),
    v: () => go(siblings[(siblings.indexOf(current) + 1) % siblings.length]),
    f: onFlip,
  };
  useKeys(steps);
  const [isFirst, isLast] = [!current.parent, current.children.length === 0];
  return (
    <>
      <div ref={list} class="moves" role="group" aria-label="Moves" tabIndex={0}>
        {caption && <p class="caption">{caption}</p>}
        {hasNotes(tree.root) && <div class="notes">{notes(tree.root)}</div>}
        {lineFrom(tree.root).slice(1).map(row)}
        {tree.result !== "*" && <p class="result">{resultText(tree.result)}</p>}
        {tree.root.children.length === 0 && <p class="placeholder">{placeholder}</p>}
      </div>
      <div class="stepper">
        <Button look="bare" icon="flip" label="Flip board" onClick={onFlip} />
        <Button look="bare" icon="first" label="First move" disabled={isFirst} onClick={steps.Home} />
        <Button look="bare" icon="previous" label="Previous move" disabled={isFirst} onClick={steps.ArrowLeft} />
        <Button look="bare" icon="next" label="Next move" disabled={isLast} onClick={steps.ArrowRight} />
        <Button look="bare" icon="last" label="Last move" disabled={isLast} onClick={steps.End} />
      </div>
    </>
  );
}

function hasNotes(node: TreeNode | undefined): boolean {
  return node !== undefined && (prose(node.comment) !== "" || alternatives(node).length > 0);
}
