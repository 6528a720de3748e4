import { effect, signal, untracked } from "@preact/signals";
import type { Board, Color, PgnGame } from "pentachess";
import { AnalysisState } from "./analyse/state";
import { type View, lineTo, viewOf } from "./chess/tree";
import { problemOf } from "./chess/words";
import { GameState } from "./play/state";
import { PuzzleProgress } from "./puzzles/progress";
import { ReviewState } from "./review/state";
import { type Link, type Screen, parseLink } from "./share/link";
import { tellWarnings } from "./share/read";

type OpenDialog =
  | { kind: "new game"; from: Board | undefined }
  | { kind: "share"; view: View }
  | { kind: "link"; link: string; problem?: string }
  | { kind: "saved" | "settings" | "puzzles" };

/** What each screen is working on, and the ways from one to another. */
export class Workspace {
  readonly play = new GameState();
  readonly analysis = new AnalysisState();
  readonly review = new ReviewState();
  readonly puzzles = new PuzzleProgress();
  readonly screen = signal<Screen>("play");
  readonly dialog = signal<OpenDialog | undefined>(undefined);

  constructor() {
    // Who plays on and then opens Review means that game, and not one of their own from before.
    const first = this.play.pgn.peek();
    effect(() => {
      const game = this.play.pgn.value;
      if (game !== first && game.moves.length > 0) untracked(() => this.review.closePlayedGame());
    });
  }

  readonly closeDialog = () => {
    this.dialog.value = undefined;
  };

  go(screen: Screen) {
    if (location.hash !== `#${screen}`) history.pushState(null, "", `#${screen}`);
    this.screen.value = screen;
    this.closeDialog();
  }

  /** Opens what the address bar holds, and leaves only the screen's name there, so that a reload keeps later work. */
  followAddress() {
    const link = location.hash ? location.href : "#play";
    const leave = (screen: Screen) => history.replaceState(null, "", `#${screen}`);
    try {
      const parsed = parseLink(link);
      leave(parsed.screen);
      this.follow(parsed);
    } catch (error) {
      leave(this.screen.value);
      this.dialog.value = { kind: "link", link, problem: problemOf(error) };
    }
  }

  /** Throws if there is nothing to open, and then nothing has changed. */
  follow(link: Link) {
    const view = "view" in link ? link.view : undefined;
    const position = link.screen === "play" ? view?.tree.board(view.node) : undefined;
    if (position?.outcome) throw new Error(`its game has already ended, by ${position.outcome.reason}`);
    if ("number" in link) this.puzzles.open(link.variant, link.number);
    if (view && link.screen === "analyse") this.analysis.start(view);
    if (view && link.screen === "review") this.review.start(view.tree.toGame(), view.side, { line: lineTo(view.node) });
    if (view) tellWarnings(view.tree.toGame());
    this.go(link.screen);
    if (position) this.offerGame(position);
  }

  /** Opens a copy, so that the analysis cannot change where it came from. */
  analyse({ tree, node, side }: View) {
    const copy = viewOf(tree.toGame(), side);
    this.analysis.start({ ...copy, node: copy.tree.find(lineTo(node)) ?? copy.node });
    this.go("analyse");
  }

  /** `isPlayed` says that the game is one of the user's own, and so is saved already. */
  reviewGame(game: PgnGame, side: Color, isPlayed = false) {
    this.review.start(game, side, { isPlayed });
    this.go("review");
  }

  /** An imported game never replaces the one being played. */
  importGame(game: PgnGame) {
    tellWarnings(game);
    if (this.screen.value === "review" && game.moves.length > 0) this.reviewGame(game, "white");
    else this.analyse(viewOf(game));
  }

  offerGame(from?: Board) {
    this.dialog.value = { kind: "new game", from };
  }

  share(view: View) {
    this.dialog.value = { kind: "share", view };
  }

  shareLink(link: string) {
    this.dialog.value = { kind: "link", link };
  }

  showSaved() {
    this.dialog.value = { kind: "saved" };
  }
}
