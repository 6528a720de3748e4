import { useEffect } from "preact/hooks";
import { AnalyseScreen } from "../analyse/screen";
import { Figure } from "../board/figure";
import { capitalized } from "../chess/words";
import type { Setup } from "../play/game";
import { NewGame } from "../play/new-game";
import { PlayScreen } from "../play/screen";
import { PuzzleScreen } from "../puzzles/screen";
import { ReviewScreen } from "../review/screen";
import { LinkDialog, ShareDialog } from "../share/dialog";
import { SCREENS } from "../share/link";
import { Button } from "../ui/controls";
import { useKeys } from "../ui/keys";
import type { Workspace } from "../workspace";
import { Announcer, Banners } from "./banners";
import { SavedDialog } from "./saved";
import { SettingsDialog } from "./settings";

const BODIES = { play: PlayScreen, analyse: AnalyseScreen, review: ReviewScreen, puzzles: PuzzleScreen };

function Dialogs({ workspace }: { workspace: Workspace }) {
  const dialog = workspace.dialog.value;

  function start(setup: Setup) {
    workspace.contest.start(setup);
    workspace.go("play");
  }

  switch (dialog?.kind) {
    case "new game":
      return (
        <NewGame
          last={workspace.contest.game.peek()}
          from={dialog.from}
          onStart={start}
          onClose={workspace.closeDialog}
        />
      );
    case "share":
      return <ShareDialog workspace={workspace} view={dialog.view} />;
    case "link":
      return <LinkDialog workspace={workspace} link={dialog.link} problem={dialog.problem} />;
    case "saved":
      return <SavedDialog workspace={workspace} />;
    case "settings":
      return <SettingsDialog onClose={workspace.closeDialog} />;
    default:
      return null;
  }
}

export function App({ workspace }: { workspace: Workspace }) {
  const screen = workspace.screen.value;
  const Body = BODIES[screen];
  const showSettings = () => (workspace.dialog.value = { kind: "settings" });
  useKeys({ "?": showSettings });
  useEffect(() => {
    document.title = `${capitalized(screen)} · pentachess`;
  }, [screen]);
  return (
    <>
      <header>
        <h1>
          <span class="logo">
            <Figure piece={{ color: "white", kind: "knight" }} />
          </span>
          <span class="name">pentachess</span>
        </h1>
        <nav>
          {SCREENS.map((name) => (
            <a key={name} href={`#${name}`} aria-current={name === screen ? "page" : undefined}>
              {capitalized(name)}
            </a>
          ))}
        </nav>
        <Button look="bare" icon="folder" label="Saved games" onClick={() => workspace.showSaved()} />
        <Button look="bare" icon="settings" label="Settings" onClick={showSettings} />
      </header>
      <main>
        <Banners />
        <Body workspace={workspace} />
      </main>
      <Dialogs workspace={workspace} />
      <Announcer />
    </>
  );
}
