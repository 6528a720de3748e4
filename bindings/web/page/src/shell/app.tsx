import { useEffect } from "preact/hooks";
import { AnalyseScreen } from "../analyse/screen";
import { Figure } from "../board/figure";
import { capitalized } from "../chess/words";
import type { Setup } from "../play/game";
import { NewGame } from "../play/new-game";
import { PlayScreen } from "../play/screen";
import { IndexGrid } from "../puzzles/index-grid";
import { PuzzleScreen } from "../puzzles/screen";
import { ReviewScreen } from "../review/screen";
import { LinkDialog, ShareDialog } from "../share/dialog";
import { SCREENS } from "../share/link";
import { Button } from "../ui/controls";
import { Dialog } from "../ui/dialog";
import { useKeys } from "../ui/keys";
import { announcements } from "../ui/notices";
import type { Workspace } from "../workspace";
import { SavedDialog } from "./saved";
import { SettingsDialog } from "./settings";

const BODIES = { play: PlayScreen, analyse: AnalyseScreen, review: ReviewScreen, puzzles: PuzzleScreen };

function Dialogs({ workspace }: { workspace: Workspace }) {
  const dialog = workspace.dialog.value;

  function start(setup: Setup) {
    workspace.play.start(setup);
    workspace.go("play");
  }

  switch (dialog?.kind) {
    case "new game":
      return (
        <NewGame
          last={workspace.play.record.peek()}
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
    case "puzzles":
      return (
        <Dialog title="All puzzles" onClose={workspace.closeDialog}>
          <IndexGrid progress={workspace.puzzles} onChosen={workspace.closeDialog} />
        </Dialog>
      );
    case "settings":
      return <SettingsDialog onClose={workspace.closeDialog} />;
    default:
      return null;
  }
}

/** Heard, not seen. */
function Announcer() {
  return (
    <div class="unseen" role="log" aria-live="polite" aria-relevant="additions">
      {announcements.value.map(({ id, text }) => (
        <p key={id}>{text}</p>
      ))}
    </div>
  );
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
      <Body workspace={workspace} />
      <Dialogs workspace={workspace} />
      <Announcer />
    </>
  );
}
