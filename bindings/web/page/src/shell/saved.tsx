import type { Color, PgnGame } from "pentachess";
import { useMemo, useState } from "preact/hooks";
import { playersOf } from "../chess/tags";
import { VARIANT_TITLES, counted } from "../chess/words";
import { boardOf, parseGame, pgnOf } from "../play/game";
import { type Entry, type Kind, entries } from "../store/slot";
import { remove } from "../store/storage";
import { parseView } from "../store/view";
import { Button, Choice } from "../ui/controls";
import { Dialog } from "../ui/dialog";
import type { Workspace } from "../workspace";

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const PAGE = 30;

function contentOf(kind: Kind, { data }: Entry): { game: PgnGame; side: Color } | undefined {
  try {
    if (kind === "analysis") {
      const { tree, side } = parseView(data);
      return { game: tree.toGame(), side };
    }
    const game = parseGame(data);
    return { game: pgnOf(game, boardOf(game)), side: game.color };
  } catch {
    return undefined;
  }
}

interface RowProps {
  workspace: Workspace;
  kind: Kind;
  entry: Entry;
  onDelete: () => void;
}

function Row({ workspace, kind, entry, onDelete }: RowProps) {
  const [isDeleting, setDeleting] = useState(false);
  const content = useMemo(() => contentOf(kind, entry), [kind, entry]);

  function open() {
    if (!content) return;
    if (workspace.screen.value === "review" && content.game.moves.length > 0)
      return workspace.review(content.game, content.side);
    (kind === "game" ? workspace.contest : workspace.study).open(entry);
    workspace.go(kind === "game" ? "play" : "analyse");
  }

  function details({ variant, moves, result }: PgnGame): string {
    const state = result !== "*" ? result : kind === "game" && "unfinished";
    return [VARIANT_TITLES[variant], counted(Math.ceil(moves.length / 2), "move"), state, DATE.format(entry.saved)]
      .filter(Boolean)
      .join(" · ");
  }

  return (
    <li>
      <button type="button" class="record" aria-disabled={!content} onClick={open}>
        <strong>
          {content ? (playersOf(content.game) ?? (kind === "game" ? "Two friends" : "Analysis")) : "Cannot be opened"}
        </strong>
        <span>{content ? details(content.game) : "It is damaged, or from a later version of this page."}</span>
      </button>
      {isDeleting ? (
        <Button look="danger" label="Yes, delete" onClick={onDelete} />
      ) : (
        <Button look="bare" icon="trash" label="Delete" onClick={() => setDeleting(true)} />
      )}
    </li>
  );
}

/** The games and analyses in this browser, the latest first. */
export function SavedDialog({ workspace }: { workspace: Workspace }) {
  const [kind, setKind] = useState<Kind>(workspace.screen.value === "analyse" ? "analysis" : "game");
  const [all, setAll] = useState(() => ({ game: entries("game"), analysis: entries("analysis") }));
  const [shown, setShown] = useState(PAGE);
  const listed = all[kind];

  function onDelete(entry: Entry) {
    remove(entry.key);
    setAll({ ...all, [kind]: listed.filter((each) => each !== entry) });
  }

  return (
    <Dialog title="Saved games" onClose={workspace.closeDialog}>
      <Choice
        label="Show"
        value={kind}
        onChange={setKind}
        options={[
          ["game", "Games"],
          ["analysis", "Analyses"],
        ]}
      />
      {listed.length === 0 && <p class="note">None yet. Each is saved here by itself, in this browser only.</p>}
      <ul class="records">
        {listed.slice(0, shown).map((entry) => (
          <Row key={entry.key} workspace={workspace} kind={kind} entry={entry} onDelete={() => onDelete(entry)} />
        ))}
      </ul>
      {listed.length > shown && <Button label="Show older ones" onClick={() => setShown(shown + PAGE)} />}
    </Dialog>
  );
}
