import { signal } from "@preact/signals";
import type { Board, Color, PgnGame } from "pentachess";
import { Study } from "./analyse/study";
import { Tree, lineTo } from "./chess/tree";
import { problemOf } from "./chess/words";
import { Contest } from "./play/contest";
import { Course } from "./puzzles/course";
import { Inquest } from "./review/inquest";
import { type Link, type Screen, type View, parseLink } from "./share/link";

export type OpenDialog =
  | { kind: "new game"; from: Board | undefined }
  | { kind: "share"; view: View }
  | { kind: "link"; link: string; problem?: string }
  | { kind: "saved" | "settings" };

/** What each screen is working on, and the ways from one to another. */
export class Workspace {
  readonly contest = new Contest();
  readonly study = new Study();
  readonly inquest = new Inquest();
  readonly course = new Course();
  readonly screen = signal<Screen>("play");
  readonly dialog = signal<OpenDialog | undefined>(undefined);

  constructor() {
    // Who plays on and then opens Review means that game, not one reviewed before.
    let played = this.contest.game.peek();
    this.contest.game.subscribe((game) => {
      if (game !== played && game.moves.length > 0) this.inquest.forget();
      played = game;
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
    if ("number" in link) this.course.open(link.variant, link.number);
    if (view && link.screen === "analyse") this.study.start(view);
    if (view && link.screen === "review") this.inquest.start(view);
    this.go(link.screen);
    if (position) this.offerGame(position);
  }

  /** Opens a copy, so that the analysis cannot change where it came from. */
  analyse({ tree, node, side }: View) {
    const copy = new Tree(tree.toGame());
    this.study.start({ tree: copy, node: copy.find(lineTo(node)) ?? copy.end, side });
    this.go("analyse");
  }

  review(game: PgnGame, side: Color) {
    this.inquest.startGame(game, side);
    this.go("review");
  }

  /** An imported game never replaces the one being played. */
  importGame(game: PgnGame) {
    const tree = new Tree(game);
    if (this.screen.value === "review" && game.moves.length > 0) this.review(game, "white");
    else this.analyse({ tree, node: tree.end, side: "white" });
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
