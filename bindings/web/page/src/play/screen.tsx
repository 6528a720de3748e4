import type { Board } from "pentachess";
import { useMemo, useState } from "preact/hooks";
import { arrowOf } from "../board/arrows";
import { Chessboard } from "../board/chessboard";
import { Advice, MoveEntry } from "../board/entry";
import { useMover } from "../board/mover";
import { Tree, type TreeNode } from "../chess/tree";
import { VARIANT_TITLES, capitalized, other, sentence } from "../chess/words";
import { engine, failure } from "../engine";
import { Button, Status } from "../ui/controls";
import { useKeys } from "../ui/keys";
import { MoveList } from "../ui/move-list";
import { Stage } from "../ui/stage";
import type { Workspace } from "../workspace";
import { useClocks } from "./clock";
import { headline, pgnOf, playerName } from "./game";
import { PlayerBar } from "./player-bar";
import { useHint, useOpponent } from "./thinking";

export function PlayScreen({ workspace }: { workspace: Workspace }) {
  const { contest } = workspace;
  const [game, board, ending] = [contest.game.value, contest.board.value, contest.ending.value];
  const tree = useMemo(() => new Tree(pgnOf(game, board)), [game, board]);
  const [browsed, setBrowsed] = useState<{ tree: Tree; node: TreeNode }>();
  const [flippedFor, setFlippedFor] = useState<object>();
  const [resigningOn, setResigningOn] = useState<Board>();

  const node = browsed?.tree === tree ? browsed.node : tree.end;
  const isLatest = node === tree.end;
  // Each game has an opponent object of its own, so a new game is seen from the user's side again.
  const isFlipped = flippedFor === game.opponent;
  const bottom = isFlipped ? other(game.color) : game.color;
  const name = playerName(game, board.turn);

  useClocks(contest);
  const moveNow = useOpponent(contest);
  const hint = useHint(board);
  const mover = useMover(
    isLatest ? board : tree.board(node),
    (move) => contest.play(move),
    barrier(),
    isLatest && contest.isEnginesTurn,
  );
  const canHint = !mover.barrier && !hint.isAsked;
  useKeys({ h: () => canHint && hint.ask(), n: () => contest.isEnginesTurn && moveNow() });

  function barrier(): string | undefined {
    if (ending) return "The game is over.";
    if (!isLatest) return "This is an earlier position. Go to the last move to play on.";
    return contest.isEnginesTurn ? `It is ${name}'s move.` : undefined;
  }

  function status() {
    const title = VARIANT_TITLES[game.variant];
    if (ending) {
      const tone =
        ending.winner && (ending.winner === game.color || game.opponent.kind === "friend") ? "good" : "plain";
      return (
        <Status title={headline(game, ending)} detail={sentence(ending.reason)} tone={tone}>
          {game.moves.length > 0 && (
            <Button
              look="primary"
              icon="graph"
              label="Review game"
              onClick={() => workspace.review(tree.toGame(), bottom)}
            />
          )}
        </Status>
      );
    }
    if (resigningOn === board) {
      return (
        <Status title="Give up?" tone="bad">
          <Button isFocused label="Play on" onClick={() => setResigningOn(undefined)} />
          <Button look="danger" label="Yes, resign" onClick={() => contest.resign()} />
        </Status>
      );
    }
    if (contest.isEnginesTurn) {
      const waiting = failure.value ? "Waiting for the engine" : "Loading the engine…";
      return (
        <Status title={engine.value ? `${name} is thinking…` : waiting} detail={title}>
          <Button icon="bolt" label="Move now" disabled={!engine.value} onClick={moveNow} />
        </Status>
      );
    }
    const advice = hint.move ? `Hint: try ${hint.move.san}.` : "Looking for a good move…";
    return (
      <Status
        title={name === "You" ? "Your move" : `${capitalized(board.turn)} to move`}
        detail={hint.isAsked ? advice : title}
      />
    );
  }

  return (
    <Stage
      above={<PlayerBar contest={contest} side={other(bottom)} shown={mover.board} />}
      below={<PlayerBar contest={contest} side={bottom} shown={mover.board} />}
      board={
        <Chessboard
          mover={mover}
          bottom={bottom}
          arrows={hint.move && isLatest ? [arrowOf(hint.move.uci, "good")] : []}
        />
      }
    >
      {status()}
      <div class="tools">
        <Button look="tool" icon="plus" label="New game" onClick={() => workspace.offerGame()} />
        <Button
          look="tool"
          icon="undo"
          label="Take back"
          disabled={!contest.canTakeBack}
          onClick={() => contest.takeBack()}
        />
        <Button look="tool" icon="hint" label="Hint" disabled={!canHint} onClick={hint.ask} />
        <Button
          look="tool"
          icon="flag"
          label="Resign"
          disabled={ending !== null}
          onClick={() => setResigningOn(board)}
        />
        <Button
          look="tool"
          icon="search"
          label="Analyse"
          onClick={() => workspace.analyse({ tree, node, side: bottom })}
        />
        <Button look="tool" icon="share" label="Share" onClick={() => workspace.share({ tree, node, side: bottom })} />
      </div>
      <Advice mover={mover} />
      <MoveList
        tree={tree}
        current={node}
        onSelect={(selected) => setBrowsed({ tree, node: selected })}
        onFlip={() => setFlippedFor(isFlipped ? undefined : game.opponent)}
        placeholder="Drag a piece, or tap it to see where it can go."
      />
      <MoveEntry mover={mover} />
    </Stage>
  );
}
