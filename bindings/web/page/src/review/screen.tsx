import type { PgnGame } from "pentachess";
import { useLayoutEffect } from "preact/hooks";
import { type Arrow, arrowOf } from "../board/arrows";
import { Chessboard } from "../board/chessboard";
import { BoardStatus } from "../board/entry";
import { useMover } from "../board/mover";
import { type TreeNode, type View, gameOf, isMainLine, isNullMove, lineFrom, pathTo, viewOf } from "../chess/tree";
import {
  capitalized,
  endingWords,
  moveNumber,
  numbered,
  other,
  percent,
  sentence,
  spokenMove,
  whiteChances,
} from "../chess/words";
import { engineAbsence, useEngine } from "../engine";
import { Status, Tool } from "../ui/controls";
import { EvalBar } from "../ui/eval-bar";
import { Layout } from "../ui/layout";
import { BADGES, MoveList } from "../ui/move-list";
import { announce } from "../ui/notices";
import type { Workspace } from "../workspace";
import { Graph } from "./graph";
import { SummaryTable } from "./summary";

const A_JUDGEMENT = { inaccuracy: "an inaccuracy", mistake: "a mistake", blunder: "a blunder" };
const BETTER_PLIES = 5;

export function ReviewScreen({ workspace }: { workspace: Workspace }) {
  const { review, play } = workspace;
  const [game, view] = [review.game.value, review.view.value];
  useLayoutEffect(() => {
    const { moves, color } = play.record.peek();
    if (!game && moves.length > 0) review.start(play.pgn.peek(), color, { isPlayed: true });
  }, [game, play, review]);
  if (game?.moves.length && view) return <Reviewed workspace={workspace} game={game} view={view} />;
  return <Invitation workspace={workspace} />;
}

function Invitation({ workspace }: { workspace: Workspace }) {
  const board = workspace.play.board.value;
  const mover = useMover(board, () => undefined, "There is no game to review yet.");
  return (
    <Layout
      shape={board}
      evalBar={<EvalBar chances={0.5} bottom="white" />}
      board={<Chessboard mover={mover} bottom="white" />}
      status={<Status title="Review a game" detail="See where it turned, and what would have been better." />}
      tools={
        <>
          <Tool icon="play" label="Play a game first" onClick={() => workspace.go("play")} />
          <Tool icon="folder" label="Choose a saved game" onClick={() => workspace.showSaved()} />
          <Tool icon="share" label="Import a PGN" onClick={() => workspace.share(viewOf(gameOf(board)))} />
        </>
      }
    />
  );
}

function Reviewed({ workspace, game, view }: { workspace: Workspace; game: PgnGame; view: View }) {
  const { review } = workspace;
  const { tree, node, side } = view;
  const [verdicts, summary] = [review.verdicts.value, review.result.value?.summary];
  useEngine(summary ? undefined : (engine, abort) => review.run(game, engine, abort), [game]);

  const mainLine = lineFrom(tree.root);
  const isInGame = isMainLine(node);
  const index = isInGame ? mainLine.indexOf(node) : pathTo(node).findIndex((step) => !isMainLine(step));
  const here = verdicts[index];
  const board = tree.board(node);
  const mover = useMover(board, (move) => {
    workspace.analyse(view);
    workspace.analysis.play([move]);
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

  /** Our own judgement. Those that the game came with stay in its PGN. */
  function badgeOf(move: TreeNode) {
    const at = move.ply - tree.root.ply;
    const judgement = mainLine[at] === move && verdicts[at - 1]?.played?.judgement;
    return judgement ? BADGES[judgement] : undefined;
  }

  function select(selected: TreeNode | undefined) {
    if (!selected || selected === node) return;
    review.show({ ...view, node: selected });
    const found = fault(mainLine.indexOf(selected));
    if (found) announce(`${found.title}. ${found.detail}`);
  }

  function standing(): { title: string; detail: string; arrows?: Arrow[] } {
    if (!isInGame)
      return { title: "Another line", detail: `This was not played. ${isNullMove(node) ? "" : spokenMove(board)}` };
    if (summary && !here) return { title: "Not reviewed", detail: "The review ends at the game's first null move." };
    const white = here && whiteChances(here.chances, here.turn);
    const detail =
      white === undefined ? "" : `Winning chances: White ${percent(white)}, Black ${100 - Math.round(white * 100)}%.`;
    if (!summary)
      return {
        title: engineAbsence() ?? `Reviewing… ${percent(verdicts.length / mainLine.length)}`,
        detail,
      };
    if (!node.parent) return { title: mistakes.length > 0 ? "The review is ready" : "No mistakes found", detail };
    const isBest = verdicts[index - 1]?.lines[0]?.pv[0] === node.uci;
    const title = `${moveNumber(node.ply - 1)} ${node.san}${isBest ? " is the best move" : ""}`;
    return { title, detail: `${sentence(endingWords(board))} ${detail}`.trim() };
  }

  const mistakes = [...mainLine.keys()].filter((at) => fault(at));
  const nextMistake = mistakes.find((at) => at > index + (isInGame ? 0 : 1)) ?? mistakes[0];
  const found = isInGame ? fault(index) : undefined;
  const { title, detail, arrows } = found ?? standing();
  return (
    <Layout
      shape={board}
      evalBar={<EvalBar chances={here && whiteChances(here.chances, here.turn)} bottom={side} />}
      board={<Chessboard mover={mover} bottom={side} arrows={arrows} badge={badgeOf(node)} />}
      status={<BoardStatus mover={mover} title={title} detail={detail} tone={found?.tone} />}
      tools={
        <>
          <Tool
            icon="bolt"
            label="Next mistake"
            disabled={nextMistake === undefined}
            onClick={() => select(mainLine[nextMistake ?? 0])}
          />
          <Tool icon="search" label="Analyse" onClick={() => workspace.analyse(view)} />
          <Tool icon="folder" label="Other game" onClick={() => workspace.showSaved()} />
          <Tool icon="share" label="Share, import" onClick={() => workspace.share(view)} />
        </>
      }
      details={
        <>
          <Graph
            verdicts={verdicts}
            length={game.moves.length}
            current={index}
            onSelect={(at) => select(mainLine[at])}
          />
          <SummaryTable game={game} summary={summary} />
        </>
      }
    >
      <MoveList
        tree={tree}
        current={node}
        onSelect={select}
        onFlip={() => review.show({ ...view, side: other(side) })}
        badgeOf={badgeOf}
      />
    </Layout>
  );
}
