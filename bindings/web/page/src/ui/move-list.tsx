import { Fragment } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Tree, type TreeNode, alternatives, lineFrom } from "../chess/tree";
import { moveNumber, spokenMove } from "../chess/words";
import { Button } from "./controls";
import { useKeys } from "./keys";
import { announce } from "./notices";

/** By PGN's numeric annotation glyph: its sign, and a name for its colour. */
const GLYPHS: Partial<Record<number, [string, string]>> = {
  1: ["!", "good"],
  2: ["?", "mistake"],
  3: ["!!", "good"],
  4: ["??", "blunder"],
  5: ["!?", "interesting"],
  6: ["?!", "inaccuracy"],
};

export const glyphOf = (node: TreeNode) => node.glyphs.map((glyph) => GLYPHS[glyph]).find(Boolean);

/** A comment without the commands, such as `[%clk 0:03:00]`, that programs leave in it for each other. */
const prose = (comment: string) => comment.replaceAll(/\[%[^[\]]*\]/g, "").trim();

interface Props {
  tree: Tree;
  current: TreeNode;
  onSelect: (node: TreeNode) => void;
  onFlip: () => void;
  /** Shown while there are no moves. */
  placeholder?: string;
}

/** The moves in two columns, with comments and variations between the rows, and buttons to step through them. */
export function MoveList({ tree, current, onSelect, onFlip, placeholder }: Props) {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // Not scrollIntoView, which on a phone would also scroll the board out of sight.
    const top = list.current?.querySelector<HTMLElement>("[aria-current=true]")?.offsetTop ?? 0;
    list.current?.scrollTo({ top: top - list.current.clientHeight / 2 + 16 });
  }, [current]);

  function go(node: TreeNode | undefined) {
    if (!node || node === current) return;
    announce(spokenMove(tree.board(node)));
    onSelect(node);
  }

  function move(node: TreeNode, prefix = "") {
    const [sign, name] = glyphOf(node) ?? [];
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
        {hasNotes(tree.root) && <div class="notes">{notes(tree.root)}</div>}
        {lineFrom(tree.root).slice(1).map(row)}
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
