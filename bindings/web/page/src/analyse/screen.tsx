import type { Board, Line } from "pentachess";
import { useState } from "preact/hooks";
import { arrowOf } from "../board/arrows";
import { Chessboard } from "../board/chessboard";
import { Advice, MoveEntry } from "../board/entry";
import { useMover } from "../board/mover";
import { isMainLine } from "../chess/tree";
import { VARIANT_TITLES, capitalized, scoreText, sentence, whiteChances } from "../chess/words";
import { engine, failure } from "../engine";
import { playersOf } from "../chess/tags";
import { preferences, prefer } from "../store/preferences";
import { Button, Status, Switch } from "../ui/controls";
import { Gauge } from "../ui/gauge";
import { useKeys } from "../ui/keys";
import { MoveList, glyphOf } from "../ui/move-list";
import { announce } from "../ui/notices";
import { Stage } from "../ui/stage";
import type { Workspace } from "../workspace";
import { Editor } from "./editor";
import { useEvaluation } from "./evaluation";
import { BestLines, TableMoves } from "./lines";

/** A line gets an arrow if it keeps nearly the chances of the best. */
const ARROW_MARGIN = 0.15;

function gaugeOf({ outcome, turn }: Board, best: Line | undefined): number | undefined {
  if (outcome) return outcome.winner ? whiteChances(1, outcome.winner) : 0.5;
  return best && whiteChances(best.chances, turn);
}

export function AnalyseScreen({ workspace }: { workspace: Workspace }) {
  const { study } = workspace;
  const [editing, setEditing] = useState<object>();
  const view = study.view.value;
  if (editing !== view) return <Analysis workspace={workspace} onEdit={() => setEditing(view)} />;
  return (
    <Editor
      initial={view.tree.board(view.node)}
      side={view.side}
      onDone={(board) => study.startEdited(board)}
      onCancel={() => setEditing(undefined)}
    />
  );
}

function Analysis({ workspace, onEdit }: { workspace: Workspace; onEdit: () => void }) {
  const { study } = workspace;
  const view = study.view.value;
  const { tree, node, side } = view;
  const board = tree.board(node);
  const isOn = preferences.value.evaluation;
  const { lines, isExact, problem } = useEvaluation(board, isOn);
  const [best] = lines;
  const mover = useMover(board, (move) => study.play([move]));

  function playLine(moves: string[]) {
    const reached = moves.reduce((before, move) => before.play(move), board);
    study.play(reached.history.slice(board.history.length));
  }

  function speakBest() {
    if (best) announce(`${scoreText(best.score, board.turn)}. Best line: ${best.san.slice(0, 5).join(", ")}.`);
  }

  useKeys({ e: () => prefer({ evaluation: !isOn }), b: () => best && playLine(best.pv.slice(0, 1)), s: speakBest });

  const good = lines
    .filter((line) => best && best.chances - line.chances < ARROW_MARGIN)
    .slice(0, isExact ? 1 : undefined);
  const arrows = good.map((line) => arrowOf(line.pv[0] ?? "", line === best ? "best" : "alternative"));

  function heading(): [string, string] {
    const toMove = `${capitalized(board.turn)} to move`;
    if (board.outcome) return [board.outcome.result.replaceAll("1/2", "½"), sentence(board.outcome.reason)];
    if (!isOn) return [toMove, VARIANT_TITLES[board.variant]];
    if (!best) return ["…", engine.value ? toMove : failure.value ? "Waiting for the engine" : "Loading the engine…"];
    const score = isExact && best.score.unit === "cp" ? "Draw" : scoreText(best.score, board.turn);
    return [score, `${toMove} · ${isExact ? "exact" : `depth ${best.depth}`}`];
  }

  const [title, detail] = heading();
  const players = playersOf(tree.header);
  return (
    <Stage
      gauge={<Gauge chances={isOn ? gaugeOf(board, best) : 0.5} bottom={side} />}
      board={<Chessboard mover={mover} bottom={side} arrows={arrows.toReversed()} badge={glyphOf(node)} />}
    >
      <Status title={title} detail={detail}>
        <Switch label="Engine" on={isOn} onChange={(evaluation) => prefer({ evaluation })} />
      </Status>
      {isOn &&
        (isExact ? (
          <TableMoves lines={lines} onPlay={playLine} />
        ) : (
          <BestLines board={board} lines={lines} onPlay={playLine} />
        ))}
      {problem && <p class="advice refusal">No exact values here. {sentence(problem)}</p>}
      <div class="tools">
        <Button look="tool" icon="edit" label="Set up" onClick={onEdit} />
        <Button look="tool" icon="trash" label="Delete" disabled={!node.parent} onClick={() => study.deleteMove()} />
        <Button
          look="tool"
          icon="up"
          label="Main line"
          disabled={isMainLine(node)}
          onClick={() => study.makeMainLine()}
        />
        <Button
          look="tool"
          icon="play"
          label="Play on"
          disabled={board.outcome !== null}
          onClick={() => workspace.offerGame(board)}
        />
        <Button
          look="tool"
          icon="graph"
          label="Review"
          disabled={tree.end === tree.root}
          onClick={() => workspace.review(tree.toGame(), side)}
        />
        <Button look="tool" icon="share" label="FEN, PGN" onClick={() => workspace.share(view)} />
      </div>
      <Advice mover={mover} />
      {players && <p class="players">{players}</p>}
      <MoveList
        tree={tree}
        current={node}
        onSelect={(selected) => study.select(selected)}
        onFlip={() => study.flip()}
        placeholder="Move for both sides, set up a position, or import a game."
      />
      <MoveEntry mover={mover} />
    </Stage>
  );
}
