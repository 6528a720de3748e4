import { Board, type Line } from "pentachess";
import { arrowOf } from "../board/arrows";
import { Chessboard } from "../board/chessboard";
import { BoardStatus, MoveEntry } from "../board/entry";
import { useMover } from "../board/mover";
import { isMainLine } from "../chess/tree";
import { titleOf } from "../chess/variants";
import { capitalized, endingWords, playersOf, resultText, scoreText, sentence, whiteChances } from "../chess/words";
import { engineAbsence, startEngine } from "../engine";
import { prefer, preferences } from "../store/preferences";
import { Button, Switch, Tool, Undo } from "../ui/controls";
import { EvalBar } from "../ui/eval-bar";
import { useKeys } from "../ui/keys";
import { Layout } from "../ui/layout";
import { MoveList, annotatorsBadge } from "../ui/move-list";
import { announce } from "../ui/notices";
import type { Workspace } from "../workspace";
import { Editor } from "./editor";
import { BestLines, TableMoves, useEvaluation } from "./evaluation";

/** A line gets an arrow if it keeps nearly the chances of the best. */
const ARROW_MARGIN = 0.15;

function chancesOf({ outcome, turn }: Board, best: Line | undefined): number | undefined {
  if (outcome) return outcome.winner ? whiteChances(1, outcome.winner) : 0.5;
  return best && whiteChances(best.chances, turn);
}

export function AnalyseScreen({ workspace }: { workspace: Workspace }) {
  const { analysis } = workspace;
  const draft = analysis.draft.value;
  return draft ? <Editor analysis={analysis} draft={draft} /> : <Analysis workspace={workspace} />;
}

function Analysis({ workspace }: { workspace: Workspace }) {
  const { analysis } = workspace;
  const { view } = analysis;
  const { tree, node, side } = view;
  const board = tree.board(node);
  const isOn = preferences.value.evaluation;
  const { lines, isExact, problem } = useEvaluation(board, isOn);
  const [best] = lines;
  const mover = useMover(board, (move) => analysis.play([move]));

  function playLine(moves: string[]) {
    const reached = moves.reduce((before, move) => before.play(move), board);
    analysis.play(reached.history.slice(board.history.length));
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
    if (board.outcome) return [resultText(board.outcome.result), sentence(endingWords(board))];
    if (!isOn) return [toMove, titleOf(board.variant)];
    if (!best) return ["…", engineAbsence() ?? toMove];
    const score = isExact && best.score.unit === "cp" ? "Draw" : scoreText(best.score, board.turn);
    return [score, `${toMove} · ${isExact ? "exact" : `depth ${best.depth}`}`];
  }

  const [title, detail] = heading();
  const caption = [playersOf(tree.header), tree.result !== "*" && resultText(tree.result)].filter(Boolean).join(" · ");
  return (
    <Layout
      shape={board}
      evalBar={<EvalBar chances={isOn ? chancesOf(board, best) : 0.5} bottom={side} />}
      board={<Chessboard mover={mover} bottom={side} arrows={arrows.toReversed()} badge={annotatorsBadge(node)} />}
      status={
        <BoardStatus mover={mover} title={title} detail={detail}>
          <Undo record={analysis.record} />
          <Switch label="Engine" on={isOn} onChange={(evaluation) => prefer({ evaluation })} />
        </BoardStatus>
      }
      tools={
        <>
          <Tool
            icon="plus"
            label="New"
            name="New analysis"
            onClick={() => analysis.startAt(new Board(board.variant))}
          />
          <Tool icon="edit" label="Set up" onClick={() => analysis.edit()} />
          <Tool icon="trash" label="Delete" isOnce disabled={!node.parent} onClick={() => analysis.deleteMove()} />
          <Tool icon="up" label="Main line" disabled={isMainLine(node)} onClick={() => analysis.makeMainLine()} />
          <Tool
            icon="play"
            label="Play on"
            disabled={board.outcome !== null}
            onClick={() => workspace.offerGame(board)}
          />
          <Tool
            icon="graph"
            label="Review"
            disabled={tree.end === tree.root}
            onClick={() => workspace.reviewGame(tree.toGame(), side)}
          />
          <Tool icon="share" label="FEN, PGN" onClick={() => workspace.share(view)} />
        </>
      }
      details={
        isOn && (
          <>
            {isExact ? (
              <TableMoves lines={lines} onPlay={playLine} />
            ) : (
              <BestLines board={board} lines={lines} onPlay={playLine} />
            )}
            {problem && (
              <p class="problem">
                No exact values here. {sentence(problem)}{" "}
                <Button label="Try again" onClick={() => void startEngine()} />
              </p>
            )}
          </>
        )
      }
    >
      <MoveList
        tree={tree}
        current={node}
        onSelect={(selected) => analysis.select(selected)}
        onFlip={() => analysis.flip()}
        caption={caption}
        placeholder="Move for both sides, or import a game."
      />
      <MoveEntry mover={mover} />
    </Layout>
  );
}
