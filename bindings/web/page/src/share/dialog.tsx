import { type PgnError, type PgnGame, writePgn } from "pentachess";
import { useMemo, useState } from "preact/hooks";
import { playersOf, tagOf } from "../chess/tags";
import { counted, problemOf } from "../chess/words";
import { Button } from "../ui/controls";
import { Dialog } from "../ui/dialog";
import type { Workspace } from "../workspace";
import { Field } from "./field";
import { type View, linkToView, parseLink } from "./link";
import { checkSize, checked, readFen, readGames } from "./read";

function download(pgn: string) {
  const href = URL.createObjectURL(new Blob([pgn], { type: "application/x-chess-pgn" }));
  Object.assign(document.createElement("a"), { href, download: "pentachess.pgn" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function readFile(file: File): Promise<string> {
  checkSize(file.size, "file");
  // Unlike file.text(), a FileReader heeds a byte order mark.
  const reader = new FileReader();
  reader.readAsText(file);
  return new Promise((resolve, reject) => {
    reader.addEventListener("load", () => resolve(String(reader.result)));
    reader.addEventListener("error", () => reject(reader.error));
  });
}

/** A link, FEN and PGN of what is on the board; any of them can be replaced and loaded. */
export function ShareDialog({ workspace, view }: { workspace: Workspace; view: View }) {
  const { tree, node } = view;
  const { fen, variant } = tree.board(node);
  const screen = workspace.screen.value === "review" ? "review" : "analyse";
  const [link, pgn] = useMemo(() => [linkToView(screen, view), writePgn(tree.toGame())], [screen, view, tree]);
  const [games, setGames] = useState<(PgnGame | PgnError)[]>();
  const open = (game: PgnGame) => workspace.importGame(game);

  function loadPgn(text: string) {
    const found = readGames(text, variant);
    if (found.length === 1) open(checked(found[0]));
    else setGames(found);
  }

  function gameRow(game: PgnGame | PgnError, i: number) {
    try {
      const good = checked(game);
      return (
        <li key={i}>
          <button type="button" class="record" onClick={() => open(good)}>
            <strong>{playersOf(good) ?? "Unknown players"}</strong>
            <span>
              {[`Game ${i + 1}`, tagOf(good, "event"), counted(Math.ceil(good.moves.length / 2), "move"), good.result]
                .filter(Boolean)
                .join(" · ")}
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
      <Field label="PGN" initial={pgn} onLoad={loadPgn} readFile={readFile}>
        <Button label="Download" onClick={() => download(pgn)} />
      </Field>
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
