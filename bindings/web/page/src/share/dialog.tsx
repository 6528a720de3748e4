import { type PgnError, type PgnGame, writePgn } from "pentachess";
import { useMemo, useState } from "preact/hooks";
import type { View } from "../chess/tree";
import { rulesOf, titleOf } from "../chess/variants";
import { counted, playersOf, problemOf, resultText, tagOf } from "../chess/words";
import { engineAbsence } from "../engine";
import { Button } from "../ui/controls";
import { Dialog } from "../ui/dialog";
import type { Workspace } from "../workspace";
import { Field, type FieldControls, OpenFile } from "./field";
import { linkToView, parseLink } from "./link";
import { checked, readFen, readGames } from "./read";

function download(pgn: string) {
  const href = URL.createObjectURL(new Blob([pgn], { type: "application/x-chess-pgn" }));
  Object.assign(document.createElement("a"), { href, download: "pentachess.pgn" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A link, FEN and PGN of what is on the board; any of them can be replaced and loaded. */
export function ShareDialog({ workspace, view: opened }: { workspace: Workspace; view: View }) {
  const { review } = workspace;
  const screen = workspace.screen.value === "review" ? "review" : "analyse";
  // A review that is still running has yet to write its notes into the game.
  const reviewed = screen === "review" && review.game.value?.moves.length ? review.view.value : undefined;
  const isReviewing = reviewed && !review.result.value && !engineAbsence();
  const view = reviewed ?? opened;
  const { tree, node } = view;
  const { fen, variant } = tree.board(node);
  const [link, pgn] = useMemo(() => [linkToView(screen, view), writePgn(tree.toGame())], [screen, view, tree]);
  const [games, setGames] = useState<(PgnGame | PgnError)[]>();
  const open = (game: PgnGame) => workspace.importGame(game);

  /** Says whether that was all. If there are several games, the user chooses one. */
  function loadPgn(source: string | ArrayBuffer): boolean {
    const found = readGames(source, { preferred: variant });
    if (found.length === 1) open(checked(found[0]));
    else setGames(found);
    return found.length === 1;
  }

  const fileButtons = ({ text, isWaiting, attempt }: FieldControls) => (
    <>
      <Button label="Download" disabled={isWaiting} isOnce onClick={() => download(text)} />
      <OpenFile attempt={attempt} onOpen={loadPgn} />
    </>
  );

  function gameRow(game: PgnGame | PgnError, i: number) {
    try {
      const good = checked(game);
      return (
        <li key={i}>
          <button type="button" class="record" onClick={() => open(good)}>
            <span class="about">
              <strong>{playersOf(good) ?? "Unknown players"}</strong>
              <span>
                {[
                  `Game ${i + 1}`,
                  tagOf(good, "event"),
                  counted(Math.ceil(good.moves.length / 2), "move"),
                  resultText(good.result),
                ]
                  .filter(Boolean)
                  .join(" · ")}
              </span>
            </span>
          </button>
        </li>
      );
    } catch (error) {
      return (
        <li key={i} class="problem">
          Game {i + 1} cannot be read. {problemOf(error)}
        </li>
      );
    }
  }

  if (games) {
    return (
      <Dialog key="games" title={`Choose one of ${games.length} games`} onClose={workspace.closeDialog}>
        <ul class="records">{games.map(gameRow)}</ul>
      </Dialog>
    );
  }
  return (
    <Dialog title="Share or import" onClose={workspace.closeDialog}>
      <Field label="Link" initial={link} onLoad={(text) => workspace.follow(parseLink(text))} />
      <Field label="FEN" initial={fen} onLoad={(text) => open(readFen(text, variant))} />
      <Field
        label="PGN"
        initial={pgn}
        waitingFor={
          isReviewing ? "The annotated game appears here when the review is done. Or paste a game." : undefined
        }
        isMultiline
        onLoad={loadPgn}
        buttons={fileButtons}
      />
      <p class="note">
        <strong>{titleOf(variant)}.</strong> {rulesOf(variant)}
      </p>
    </Dialog>
  );
}

/** One link: to pass on, or to mend if it has a `problem`. */
export function LinkDialog({ workspace, link, problem }: { workspace: Workspace; link: string; problem?: string }) {
  return (
    <Dialog title={problem ? "This link cannot be opened" : "Share"} onClose={workspace.closeDialog}>
      <Field
        key={link}
        label="Link"
        initial={link}
        problem={problem}
        onLoad={(text) => workspace.follow(parseLink(text))}
      />
      {problem && <p class="note">Your own games are as you left them.</p>}
    </Dialog>
  );
}
