import type { PgnGame } from "pentachess";
import { useLayoutEffect } from "preact/hooks";
import { viewOf } from "../analyse/study";
import { type Arrow, arrowOf } from "../board/arrows";
import { Chessboard } from "../board/chessboard";
import { Advice } from "../board/entry";
import { useMover } from "../board/mover";
import { type TreeNode, isMainLine, lineFrom, pathTo } from "../chess/tree";
import { capitalized, moveNumber, numbered, other, percent, spokenMove, whiteChances } from "../chess/words";
import { engine, useEngine } from "../engine";
import { pgnOf } from "../play/game";
import type { View } from "../share/link";
import { Button, Status } from "../ui/controls";
import { Gauge } from "../ui/gauge";
import { MoveList, glyphOf } from "../ui/move-list";
import { announce } from "../ui/notices";
import { Stage } from "../ui/stage";
import type { Workspace } from "../workspace";
import { Graph } from "./graph";
import { SummaryTable } from "./summary";

const A_JUDGEMENT = { inaccuracy: "an inaccuracy", mistake: "a mistake", blunder: "a blunder" };
const BETTER_PLIES = 5;

export function ReviewScreen({ workspace }: { workspace: Workspace }) {
  const { inquest, contest } = workspace;
  const [game, view] = [inquest.game.value, inquest.view.value];
  useLayoutEffect(() => {
    const played = contest.game.peek();
    if (!game && played.moves.length > 0) inquest.startGame(pgnOf(played, contest.board.peek()), played.color);
  }, [game, contest, inquest]);
  if (game?.moves.length && view) return <Reviewed workspace={workspace} game={game} view={view} />;
  return <Invitation workspace={workspace} />;
}

function Invitation({ workspace }: { workspace: Workspace }) {
  const board = workspace.contest.board.value;
  const mover = useMover(board, () => undefined, "There is no game to review yet.");
  return (
    <Stage gauge={<Gauge chances={0.5} bottom="white" />} board={<Chessboard mover={mover} bottom="white" />}>
      <Status title="Review a game" detail="See where it turned, and what would have been better." />
      <div class="form">
        <Button look="primary" icon="play" label="Play a game first" onClick={() => workspace.go("play")} />
        <Button icon="folder" label="Choose a saved game" onClick={() => workspace.showSaved()} />
        <Button icon="share" label="Import a PGN" onClick={() => workspace.share(viewOf(board))} />
      </div>
    </Stage>
  );
}

function Reviewed({ workspace, game, view }: { workspace: Workspace; game: PgnGame; view: View }) {
  const { inquest } = workspace;
  const { tree, node, side } = view;
  const [verdicts, summary] = [inquest.verdicts.value, inquest.summary.value];
  useEngine(summary ? undefined : (current, abort) => inquest.run(game, current, abort), [game]);

  const mainLine = lineFrom(tree.root);
  const isInGame = isMainLine(node);
  const index = isInGame ? mainLine.indexOf(node) : pathTo(node).findIndex((step) => !isMainLine(step));
  const here = verdicts[index];
  const board = tree.board(node);
  const mover = useMover(board, (move) => {
    workspace.analyse(view);
    workspace.study.play([move]);
  });

  /** What was wrong with the move that led to this position of the game, if anything. */
  function fault(at: number) {
    const before = verdicts[at - 1];
    const [played, better] = [before?.played, before?.lines[0]];
    if (!before || !played?.judgement || !better) return undefined;
    const ply = tree.root.ply + at - 1;
    const fall = `${percent(before.chances)} to ${percent(Math.max(0, before.chances - played.lost))}`;
    return {
      title: `${moveNumber(ply)} ${played.move.san} is ${A_JUDGEMENT[played.judgement]}`,
      detail: `${capitalized(before.turn)}'s chances fell from ${fall}. Better was ${numbered(better.san.slice(0, BETTER_PLIES), ply).join(" ")}`,
      arrows: [arrowOf(better.pv[0] ?? "", "good")],
      tone: played.judgement,
    };
  }

  function select(selected: TreeNode | undefined) {
    if (!selected || selected === node) return;
    inquest.show({ ...view, node: selected });
    const found = fault(mainLine.indexOf(selected));
    if (found) announce(`${found.title}. ${found.detail}`);
  }

  function standing(): { title: string; detail: string; arrows?: Arrow[] } {
    if (!isInGame) return { title: "Another line", detail: `This was not played. ${spokenMove(board)}` };
    const white = here && whiteChances(here.chances, here.turn);
    const detail =
      white === undefined ? "" : `Winning chances: White ${percent(white)}, Black ${100 - Math.round(white * 100)}%.`;
    if (!summary)
      return {
        title: engine.value ? `Reviewing… ${percent(verdicts.length / mainLine.length)}` : "Waiting for the engine",
        detail,
      };
    if (!node.parent) return { title: mistakes.length > 0 ? "The review is ready" : "No mistakes found", detail };
    const isBest = verdicts[index - 1]?.lines[0]?.pv[0] === node.uci;
    return { title: `${moveNumber(node.ply - 1)} ${node.san}${isBest ? " is the best move" : ""}`, detail };
  }

  const mistakes = [...mainLine.keys()].filter((at) => fault(at));
  const nextMistake = mistakes.find((at) => at > index + (isInGame ? 0 : 1)) ?? mistakes[0];
  const found = isInGame ? fault(index) : undefined;
  const { title, detail, arrows } = found ?? standing();
  return (
    <Stage
      gauge={<Gauge chances={here && whiteChances(here.chances, here.turn)} bottom={side} />}
      board={<Chessboard mover={mover} bottom={side} arrows={arrows} badge={glyphOf(node)} />}
    >
      <div class="verdict">
        <Status title={title} detail={detail} tone={found?.tone} />
      </div>
      {mover.refusal && <Advice mover={mover} />}
      <Graph verdicts={verdicts} length={game.moves.length} current={index} onSelect={(at) => select(mainLine[at])} />
      <SummaryTable game={game} summary={summary} />
      <div class="tools">
        <Button
          look="tool"
          icon="bolt"
          label="Next mistake"
          disabled={nextMistake === undefined}
          onClick={() => select(mainLine[nextMistake ?? 0])}
        />
        <Button look="tool" icon="search" label="Analyse" onClick={() => workspace.analyse(view)} />
        <Button look="tool" icon="folder" label="Other game" onClick={() => workspace.showSaved()} />
        <Button look="tool" icon="share" label="Share, import" onClick={() => workspace.share(view)} />
      </div>
      <MoveList
        tree={tree}
        current={node}
        onSelect={select}
        onFlip={() => inquest.show({ ...view, side: other(side) })}
      />
    </Stage>
  );
}
