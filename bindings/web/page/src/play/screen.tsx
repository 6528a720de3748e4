import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { arrowOf } from "../board/arrows";
import { Chessboard } from "../board/chessboard";
import { BoardStatus, MoveEntry } from "../board/entry";
import { useMover } from "../board/mover";
import { Tree, type TreeNode } from "../chess/tree";
import { titleOf } from "../chess/variants";
import { capitalized, limitWords, other, promotionWords, sentence } from "../chess/words";
import { engineAbsence } from "../engine";
import { Button, Status, type StatusProps, Tool, Undo } from "../ui/controls";
import { useKeys } from "../ui/keys";
import { Layout } from "../ui/layout";
import { MoveList } from "../ui/move-list";
import type { Workspace } from "../workspace";
import { headline, playerName } from "./game";
import { PlayerBar } from "./player-bar";
import { useHint, useOpponent } from "./thinking";

export function PlayScreen({ workspace }: { workspace: Workspace }) {
  const { play } = workspace;
  const { game } = play;
  const [board, ending, pgn] = [play.board.value, play.ending.value, play.pgn.value];
  const tree = useMemo(() => new Tree(pgn), [pgn]);
  const [browsed, setBrowsed] = useState<{ tree: Tree; node: TreeNode }>();
  useLayoutEffect(() => {
    play.isOnScreen.value = true;
    return () => (play.isOnScreen.value = false);
  }, [play]);

  const node = browsed?.tree === tree ? browsed.node : tree.end;
  const isLatest = node === tree.end;
  const bottom = game.isFlipped ? other(game.color) : game.color;
  const view = { tree, node, side: bottom };
  const name = playerName(game, board.turn);
  const isFriendly = game.opponent.kind === "friend";

  const moveNow = useOpponent(play);
  const hint = useHint(board);
  const mover = useMover(
    isLatest ? board : tree.board(node),
    (move) => play.play(move),
    barrier(),
    isLatest && play.isEnginesTurn,
  );
  const canHint = !mover.barrier && !hint.isAsked;
  useKeys({ h: () => canHint && hint.ask(), n: () => play.isEnginesTurn && moveNow() });

  function barrier(): string | undefined {
    if (ending) return "The game is over.";
    if (!isLatest) return "This is an earlier position. Go to the last move to play on.";
    return play.isEnginesTurn ? `It is ${name}'s move.` : undefined;
  }

  function status(): StatusProps {
    const detail = [titleOf(game.variant), ...limitWords(board)].join(" · ");
    if (ending) {
      return {
        title: headline(game, ending),
        detail: sentence(ending.reason),
        tone: ending.winner && (ending.winner === game.color || isFriendly) ? "good" : "plain",
        children: <Button look="primary" label="Play again" onClick={() => play.playAgain()} />,
      };
    }
    if (play.isPaused) {
      return {
        title: "The clocks are stopped",
        detail: `It is ${board.turn}'s move.`,
        children: <Button look="primary" label="Resume" onClick={() => play.resume()} />,
      };
    }
    if (play.isEnginesTurn) {
      const absence = engineAbsence();
      return {
        title: absence ?? `${name} is thinking…`,
        detail,
        children: <Button label="Move now" disabled={absence !== undefined} onClick={moveNow} />,
      };
    }
    const advice = hint.move ? `Hint: try ${hint.move.san}${promotionWords(hint.move)}.` : "Looking for a good move…";
    return {
      title: isFriendly ? `${capitalized(board.turn)} to move` : "Your move",
      detail: hint.isAsked ? advice : detail,
      children: <Undo record={play} />,
    };
  }

  const resigning = ending ? undefined : play.resigning.value;
  const question = resigning && (
    <Status title={isFriendly ? `${capitalized(resigning)} resigns?` : "Give up?"} tone="bad">
      <Button isFocused label="Play on" onClick={() => (play.resigning.value = undefined)} />
      <Button look="danger" label="Yes, resign" onClick={() => play.resign(resigning)} />
    </Status>
  );
  return (
    <Layout
      shape={board}
      above={<PlayerBar play={play} side={other(bottom)} shown={mover.board} />}
      below={<PlayerBar play={play} side={bottom} shown={mover.board} />}
      board={
        <Chessboard
          mover={mover}
          bottom={bottom}
          arrows={hint.move && isLatest ? [arrowOf(hint.move.uci, "good")] : []}
        />
      }
      status={question ?? <BoardStatus mover={mover} {...status()} />}
      tools={
        <>
          <Tool icon="plus" label="New game" onClick={() => workspace.offerGame()} />
          <Tool icon="undo" label="Take back" isOnce disabled={!play.canTakeBack} onClick={() => play.takeBack()} />
          <Tool icon="hint" label="Hint" disabled={!canHint} onClick={hint.ask} />
          <Tool icon="flag" label="Resign" disabled={ending !== null} onClick={() => play.askToResign()} />
          <Tool
            icon="graph"
            label="Review"
            name="Review game"
            disabled={game.moves.length === 0}
            onClick={() => workspace.reviewGame(pgn, bottom, true)}
          />
          <Tool icon="search" label="Analyse" onClick={() => workspace.analyse(view)} />
          <Tool icon="share" label="Share" onClick={() => workspace.share(view)} />
        </>
      }
    >
      <MoveList
        tree={tree}
        current={node}
        onSelect={(selected) => setBrowsed({ tree, node: selected })}
        onFlip={() => play.flip()}
        placeholder="Drag a piece, or tap it to see where it can go."
      />
      <MoveEntry mover={mover} />
    </Layout>
  );
}
