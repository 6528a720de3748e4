import { Board, type Color, type PgnGame, describeVariant } from "pentachess";
import { useMemo, useState } from "preact/hooks";
import { DRAFT_FORMAT } from "../analyse/draft";
import { ANALYSIS_FORMAT } from "../analyse/state";
import { Diagram } from "../board/diagram";
import { titleOf } from "../chess/variants";
import { counted, numbered, playersOf, plyOf, resultText } from "../chess/words";
import { GAME_FORMAT, boardOf, pgnOf } from "../play/game";
import { type Entry, entries, entryOf } from "../store/records";
import { DAYS_IN_BIN, binned, erase, exists, moveToBin, restore } from "../store/storage";
import { Button, Choice } from "../ui/controls";
import { Dialog } from "../ui/dialog";
import type { Workspace } from "../workspace";

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const PAGE = 20;
const FIRST_PLIES = 8;

type Shelf = "games" | "analyses" | "deleted";

/** A record in the list. It has a `binKey` while it is deleted. */
interface Item {
  entry: Entry;
  binKey?: string;
}

function itemsOn(shelf: Shelf): Item[] {
  if (shelf === "deleted") return binned().map(({ binKey, key }) => ({ entry: { ...entryOf(binKey), key }, binKey }));
  return (shelf === "games" ? entries("game") : entries("analysis", "position")).map((entry) => ({ entry }));
}

interface Preview {
  title: string;
  board: Pick<Board, "variant" | "files" | "ranks" | "pieces">;
  side: Color;
  game?: PgnGame;
  state?: string;
}

const isKind = ({ key }: Entry, kind: string) => key.startsWith(`${kind}.`);

/** Throws if the record is damaged. */
function previewOf(entry: Entry): Preview {
  if (isKind(entry, "game")) {
    const played = GAME_FORMAT.parse(entry.data);
    const board = boardOf(played);
    const game = pgnOf(played, board, played.ending ?? board.outcome);
    return { title: playersOf(game) ?? "Two friends", board, side: played.color, game, state: "unfinished" };
  }
  if (isKind(entry, "analysis")) {
    const { tree, side } = ANALYSIS_FORMAT.parse(entry.data);
    return { title: playersOf(tree.header) ?? "Analysis", board: tree.board(tree.end), side, game: tree.toGame() };
  }
  const draft = DRAFT_FORMAT.parse(entry.data);
  if (!draft) throw new Error("its record is empty");
  const board = { ...describeVariant(draft.variant), pieces: draft.placement };
  return { title: "Position being set up", board, side: "white" };
}

function firstMoves({ variant, startFen, moves }: PgnGame): string {
  const sans = moves.slice(0, FIRST_PLIES).map(({ san }) => san);
  return numbered(sans, plyOf(new Board(variant, startFen))).join(" ");
}

/** A deleted record keeps its row until the list is opened again, so that no other slides under the finger. */
function Row({ workspace, item }: { workspace: Workspace; item: Item }) {
  const [{ entry, binKey }, setItem] = useState(item);
  /** Set once a full storage has had no room for it under Deleted. */
  const [fate, setFate] = useState<"stuck" | "erased">();
  const preview = useMemo(() => {
    try {
      return previewOf(item.entry);
    } catch {
      return undefined;
    }
  }, [item]);

  function bringBack(): Entry {
    const key = binKey ? restore(binKey) : entry.key;
    setItem({ entry: { ...entry, key } });
    // Another tab may have gone on with it since the list was made.
    const now = entryOf(key);
    return now.stamp ? now : entry;
  }

  function remove() {
    const moved = moveToBin(entry.key);
    if (moved) setItem({ entry, binKey: moved });
    else setFate(exists(entry.key) ? "stuck" : "erased");
  }

  function eraseForGood() {
    erase(entry.key);
    setFate("erased");
  }

  function action() {
    if (fate) return fate === "stuck" && <Button look="danger" label="Erase" onClick={eraseForGood} />;
    if (binKey) return <Button label={item.binKey ? "Restore" : "Undo"} onClick={bringBack} />;
    return <Button look="bare" icon="trash" label="Delete" onClick={remove} />;
  }

  function open() {
    if (!preview || fate === "erased") return;
    const { game, side } = preview;
    const opened = bringBack();
    if (workspace.screen.value === "review" && game?.moves.length)
      return workspace.reviewGame(game, side, isKind(entry, "game"));
    if (isKind(entry, "game")) workspace.play.open(opened);
    else if (game) workspace.analysis.open(opened);
    else workspace.analysis.draft.open(opened);
    workspace.go(isKind(entry, "game") ? "play" : "analyse");
  }

  function details({ board, game, state }: Preview): string {
    const length = game && counted(Math.ceil(game.moves.length / 2), "move");
    const result = game && game.result !== "*" ? resultText(game.result) : state;
    return [titleOf(board.variant), length, result, DATE.format(entry.saved)].filter(Boolean).join(" · ");
  }

  return (
    <li class={(binKey && !item.binKey) || fate === "erased" ? "deleted" : undefined}>
      <button type="button" class="record" aria-disabled={!preview} onClick={open}>
        {preview && <Diagram board={preview.board} bottom={preview.side} />}
        <span class="about">
          <strong>{preview?.title ?? "Cannot be opened"}</strong>
          {preview?.game && <span class="opening">{firstMoves(preview.game)}</span>}
          <span>{preview ? details(preview) : "It is damaged, or from a later version of this page."}</span>
          {fate === "stuck" && (
            <strong class="problem" role="alert">
              The storage is too full to keep it under Deleted. Erase cannot be undone.
            </strong>
          )}
        </span>
      </button>
      <span class="record-action">{action()}</span>
    </li>
  );
}

/** The games and analyses in this browser, the latest first. */
export function SavedDialog({ workspace }: { workspace: Workspace }) {
  const screen = workspace.screen.value;
  const isAnalysis = screen === "analyse" || (screen === "review" && workspace.review.isImported);
  const [shelf, setShelf] = useState<Shelf>(isAnalysis ? "analyses" : "games");
  const [shown, setShown] = useState(PAGE);
  const items = useMemo(() => itemsOn(shelf), [shelf]);
  return (
    <Dialog title="Saved games" onClose={workspace.closeDialog}>
      <Choice
        label="Show"
        value={shelf}
        onChange={setShelf}
        options={[
          ["games", "Games"],
          ["analyses", "Analyses"],
          ["deleted", "Deleted"],
        ]}
      />
      {shelf === "deleted" ? (
        <p class="note">What you delete or take back stays here for {DAYS_IN_BIN} days.</p>
      ) : (
        items.length === 0 && <p class="note">None yet. Each is saved here by itself, in this browser only.</p>
      )}
      <ul key={shelf} class="records">
        {items.slice(0, shown).map((item) => (
          <Row key={item.binKey ?? item.entry.key} workspace={workspace} item={item} />
        ))}
      </ul>
      {items.length > shown && <Button label="Show older ones" onClick={() => setShown(shown + PAGE)} />}
    </Dialog>
  );
}
