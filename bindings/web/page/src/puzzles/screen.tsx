import { Board } from "pentachess";
import { useEffect, useMemo } from "preact/hooks";
import { arrowOf } from "../board/arrows";
import { Chessboard } from "../board/chessboard";
import { Advice, MoveEntry } from "../board/entry";
import { useMover } from "../board/mover";
import { Tree, gameOf } from "../chess/tree";
import { capitalized, numbered, plyOf } from "../chess/words";
import { linkTo } from "../share/link";
import { Button, Status } from "../ui/controls";
import { useKeys } from "../ui/keys";
import { announce } from "../ui/notices";
import { Stage } from "../ui/stage";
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
  const { course } = workspace;
  const puzzle = course.puzzles.value[course.index.value];
  return puzzle ? <Solving workspace={workspace} puzzle={puzzle} /> : null;
}

function Solving({ workspace, puzzle }: { workspace: Workspace; puzzle: Puzzle }) {
  const { course } = workspace;
  const [variant, number, count] = [course.variant.value, course.index.value + 1, course.puzzles.value.length];
  const start = useMemo(() => new Board(variant, puzzle.fen), [variant, puzzle]);
  const attempt = useAttempt(variant, puzzle, () => course.markSolved(puzzle.fen));
  const { board, expected, plies, wrong, strayed, isHinted, isHelped, isReplying } = attempt;
  const barrier = !expected
    ? "This puzzle is over. Analyse lets you try other moves."
    : strayed || isReplying
      ? "One moment…"
      : undefined;
  const mover = useMover(strayed ?? board, attempt.play, barrier);
  const task = `${capitalized(start.turn)} to move`;

  const step = (by: number) => course.open(variant, ((number - 1 + by + count) % count) + 1);
  useKeys({ h: () => barrier ?? attempt.askHint(), n: () => step(1), p: () => step(-1) });
  useEffect(() => announce(`Puzzle ${number}. ${task}. ${goalOf(puzzle)}`), [number, task, puzzle]);

  function analyse() {
    const tree = new Tree(gameOf(board));
    workspace.analyse({ tree, node: tree.end, side: start.turn });
  }

  function status() {
    const played = numbered(puzzle.line.slice(0, plies), plyOf(start)).join(" ");
    if (!expected) {
      return (
        <Status title={isHelped ? "That is the answer" : "Solved!"} detail={played} tone={isHelped ? "plain" : "good"}>
          <Button look="primary" label="Next puzzle" onClick={() => step(1)} />
        </Status>
      );
    }
    const detail = isHinted ? attempt.hint : played || goalOf(puzzle);
    if (wrong) return <Status title={`Not ${wrong.san}. Try again!`} detail={detail} tone="bad" />;
    if (plies > 0)
      return (
        <Status
          title={isHelped ? "Keep going" : "Right! Keep going"}
          detail={detail}
          tone={isHelped ? "plain" : "good"}
        />
      );
    return <Status title={task} detail={detail} />;
  }

  const arrows = isHinted && expected && !strayed ? [arrowOf(expected.from + expected.from, "good")] : [];
  const badge: [string, string] | undefined = strayed ? ["✕", "blunder"] : plies % 2 === 1 ? ["✓", "good"] : undefined;
  const link = linkTo("puzzles", { variant, number: String(number) });
  return (
    <Stage board={<Chessboard mover={mover} bottom={start.turn} arrows={arrows} badge={badge} />}>
      <div class="pager">
        <Button look="bare" icon="previous" label="Previous puzzle" onClick={() => step(-1)} />
        <p>
          <strong>Puzzle {number}</strong> · {DIFFICULTIES[puzzle.difficulty - 1]}
        </p>
        <Button look="bare" icon="next" label="Skip puzzle" onClick={() => step(1)} />
      </div>
      {status()}
      <div class="tools">
        <Button
          look="tool"
          icon="hint"
          label="Hint"
          disabled={Boolean(barrier ?? isHinted)}
          onClick={attempt.askHint}
        />
        <Button look="tool" icon="eye" label="Show move" disabled={barrier !== undefined} onClick={attempt.giveAway} />
        <Button look="tool" icon="undo" label="Again" disabled={plies === 0} onClick={attempt.restart} />
        <Button look="tool" icon="search" label="Analyse" disabled={expected !== undefined} onClick={analyse} />
        <Button look="tool" icon="share" label="Share" onClick={() => workspace.shareLink(link)} />
      </div>
      {!barrier && <Advice mover={mover} />}
      <IndexGrid course={course} />
      <MoveEntry mover={mover} />
    </Stage>
  );
}
