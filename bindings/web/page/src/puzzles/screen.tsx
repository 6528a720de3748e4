import { useEffect, useMemo, useState } from "preact/hooks";
import { arrowOf } from "../board/arrows";
import { Chessboard } from "../board/chessboard";
import { BoardStatus, MoveEntry } from "../board/entry";
import { useMover } from "../board/mover";
import { Tree, type TreeNode, gameOf, lineFrom } from "../chess/tree";
import { capitalized, other } from "../chess/words";
import { linkTo } from "../share/link";
import { Button, type StatusProps, Tool } from "../ui/controls";
import { useKeys } from "../ui/keys";
import { Layout } from "../ui/layout";
import { type Badge, MoveList } from "../ui/move-list";
import { announce } from "../ui/notices";
import type { Workspace } from "../workspace";
import { useAttempt } from "./attempt";
import type { Puzzle } from "./collection";
import { IndexGrid } from "./index-grid";

const DIFFICULTIES = ["Very easy", "Easy", "Medium", "Hard", "Very hard"];

function goalOf({ mate, isDefence }: Puzzle): string {
  if (mate) return `Mate in ${mate}.`;
  return isDefence ? "Only one move saves the game." : "Only one move wins.";
}

export function PuzzleScreen({ workspace }: { workspace: Workspace }) {
  const { puzzles, place } = workspace.puzzles;
  const puzzle = puzzles.value[place.value.index];
  return puzzle ? <Solving workspace={workspace} puzzle={puzzle} /> : null;
}

function Solving({ workspace, puzzle }: { workspace: Workspace; puzzle: Puzzle }) {
  const progress = workspace.puzzles;
  const { variant, index, plies, isHelped, isFlipped } = progress.place.value;
  const attempt = useAttempt(progress, puzzle);
  const { expected, criticism, hint, isReplying } = attempt;

  const tree = useMemo(() => new Tree(gameOf(attempt.line)), [attempt.line]);
  const [browsed, setBrowsed] = useState<{ tree: Tree; node: TreeNode }>();
  const latest = lineFrom(tree.root)[attempt.shown] ?? tree.end;
  const node = browsed?.tree === tree ? browsed.node : latest;
  const solver = tree.board(tree.root).turn;
  const side = isFlipped ? other(solver) : solver;
  const task = `${capitalized(solver)} to move`;

  const wait = isReplying ? "One moment…" : undefined;
  const barrier = expected ? wait : "This puzzle is over. Analyse lets you try other moves.";
  const mover = useMover(attempt.board, attempt.play, barrier);
  // Any other position is only to be looked at, and a touch of it leads back to the task.
  const isAway = node !== latest || criticism !== undefined;
  const onlooker = useMover(tree.board(node), () => undefined, barrier);
  function comeBack() {
    setBrowsed(undefined);
    attempt.retry();
  }

  const next = () => progress.openNextUnsolved();
  useKeys({ h: () => barrier ?? attempt.askHint(), n: next, p: () => progress.openPrevious() });
  useEffect(() => announce(`Puzzle ${index + 1}. ${task}. ${goalOf(puzzle)}`), [index, task, puzzle]);

  function status(): StatusProps {
    if (!expected) {
      return {
        title: isHelped ? "That is the answer" : "Solved!",
        detail: attempt.lesson,
        tone: isHelped ? "plain" : "good",
        children: <Button look="primary" label="Next" name="Next puzzle" onClick={next} />,
      };
    }
    if (criticism) {
      const { title, detail, winsToo } = criticism;
      const tone = winsToo ? "inaccuracy" : "bad";
      return { title, detail, tone, children: <Button label="Try again" onClick={comeBack} /> };
    }
    const detail = hint ?? goalOf({ ...puzzle, mate: puzzle.mate && puzzle.mate - Math.ceil(plies / 2) });
    if (plies === 0) return { title: task, detail };
    return isHelped ? { title: "Keep going", detail } : { title: "Right! Keep going", detail, tone: "good" };
  }

  function badgeOf({ ply }: TreeNode): Badge | undefined {
    const number = ply - tree.root.ply;
    if (criticism && number === plies + 1) return criticism.winsToo ? ["?!", "inaccuracy"] : ["✕", "blunder"];
    return number % 2 === 1 && number <= plies ? ["✓", "good"] : undefined;
  }

  function arrows() {
    const [reply] = node.children;
    if (!expected) return reply && node.ply >= latest.ply ? [arrowOf(reply.uci, "alternative")] : [];
    if (criticism?.reply && node.ply - tree.root.ply === plies + 2) return [arrowOf(criticism.reply, "bad")];
    return hint && !isAway ? [arrowOf(expected.from + expected.from, "good")] : [];
  }

  const shown = isAway ? onlooker : mover;
  const link = linkTo("puzzles", { variant, number: String(index + 1) });
  return (
    <Layout
      shape={attempt.board}
      above={
        <div class="pager">
          <Button look="bare" icon="previous" label="Previous puzzle" onClick={() => progress.openPrevious()} />
          <p>
            <strong>Puzzle {index + 1}</strong> · {DIFFICULTIES[puzzle.difficulty - 1]}
          </p>
          <Button look="bare" icon="next" label="Skip puzzle" onClick={next} />
        </div>
      }
      board={
        <Chessboard
          mover={shown}
          bottom={side}
          arrows={arrows()}
          badge={badgeOf(node)}
          onTouch={isAway && expected ? comeBack : undefined}
        />
      }
      status={<BoardStatus mover={mover.refusal ? mover : shown} {...status()} />}
      tools={
        <>
          <Tool icon="hint" label="Hint" disabled={Boolean(barrier)} onClick={attempt.askHint} />
          <Tool icon="eye" label="Show move" disabled={Boolean(barrier)} onClick={attempt.giveAway} />
          <Tool icon="undo" label="Again" disabled={tree.end === tree.root} onClick={attempt.restart} />
          <Tool
            icon="search"
            label="Analyse"
            disabled={expected !== undefined}
            onClick={() => workspace.analyse({ tree, node, side })}
          />
          <Tool icon="grid" label="All puzzles" onClick={() => (workspace.dialog.value = { kind: "puzzles" })} />
          <Tool icon="share" label="Share" onClick={() => workspace.shareLink(link)} />
        </>
      }
      details={<IndexGrid progress={progress} />}
    >
      <MoveList
        tree={tree}
        current={node}
        onSelect={(selected) => setBrowsed({ tree, node: selected })}
        onFlip={() => progress.update({ isFlipped: !isFlipped })}
        badgeOf={badgeOf}
        placeholder="Find the best move."
      />
      <MoveEntry mover={mover} />
    </Layout>
  );
}
