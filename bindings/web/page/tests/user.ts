import { type Locator, type Page, test as base, expect } from "@playwright/test";
import { Site } from "./site";

export { expect };

/** The script of the engine's Worker. */
export const WORKER = /assets\/pentachess-[^/]*\.js$/;

/** What a person does and sees in one tab, with a finger on a phone and a mouse elsewhere. */
export class User {
  readonly page: Page;
  readonly #url: string;
  readonly #hasTouch: boolean;

  constructor(page: Page, url: string, hasTouch: boolean) {
    this.page = page;
    this.#url = url;
    this.#hasTouch = hasTouch;
  }

  get status() {
    return this.page.locator(".status");
  }

  get advice() {
    return this.page.locator(".advice");
  }

  /** Leaves out the note that a file of the engine's is late, which depends on the machine's speed. */
  get alert() {
    return this.page.getByRole("alert").filter({ hasNotText: /^The engine goes on without/ });
  }

  get spoken() {
    return this.page.getByRole("log");
  }

  get dialog() {
    return this.page.locator("dialog");
  }

  get mainLine() {
    return this.page.locator(".moves > .move");
  }

  get currentMove() {
    return this.page.locator(".move[aria-current=true]");
  }

  get records() {
    return this.dialog.locator(".record");
  }

  clock = (side: "White" | "Black") => this.page.getByLabel(`${side}'s clock`);
  square = (name: string) => this.page.locator(`[data-square=${name}]`);
  arrow = (squares: string) => this.page.locator(`[data-arrow=${squares}]`);
  button = (name: string) => this.page.getByRole("button", { name, exact: true });
  field = (name: string) => this.page.getByRole("textbox", { name, exact: true });

  async open(hash = "") {
    await this.page.goto(this.#url + hash);
    await expect(this.page.getByRole("grid")).toBeVisible();
    // The page takes a link out of the address once it has followed it.
    await expect(this.page).toHaveURL(/#\w+$/);
  }

  /** Holds back such files until the function that it returns is called. */
  async holdBack(files: RegExp): Promise<() => void> {
    let release: (() => void) | undefined;
    const released = new Promise<void>((resolve) => (release = resolve));
    await this.page.context().route(files, (route) => released.then(() => route.continue()));
    return () => release?.();
  }

  async newTab(hash = ""): Promise<User> {
    const user = new User(await this.page.context().newPage(), this.#url, this.#hasTouch);
    await user.open(hash);
    return user;
  }

  /** A click that is no part of a double tap, however soon a test makes it. */
  async click(target: Locator) {
    await this.#endDoubleTap();
    await target.click();
  }

  #endDoubleTap = () =>
    this.page.evaluate(() => void document.body.dispatchEvent(new MouseEvent("click", { detail: 1 })));

  /** Two taps on one spot. The events carry their own times, so a slow machine does not part them. */
  async doubleTap(target: Locator) {
    await this.#endDoubleTap();
    const point = await this.centre(target);
    const input = await this.page.context().newCDPSession(this.page);
    const start = Date.now() / 1000;
    for (const timestamp of [start, start + 0.15]) {
      for (const type of ["mousePressed", "mouseReleased"] as const)
        await input.send("Input.dispatchMouseEvent", { type, ...point, timestamp, button: "left", clickCount: 1 });
    }
  }

  /** From now on the page's time passes only when the test says so. */
  async stopTime() {
    await this.page.clock.pauseAt(await this.page.evaluate(() => Date.now() + 3_600_000));
  }

  async visit(screen: string) {
    await this.click(this.page.getByRole("link", { name: screen }));
    await expect(this.page.getByRole("link", { name: screen })).toHaveAttribute("aria-current", "page");
  }

  async press(...names: string[]) {
    for (const name of names) await this.click(this.button(name));
  }

  async choose(...options: string[]) {
    await this.#endDoubleTap();
    for (const name of options) {
      if (name.includes("×")) await this.#chooseGame(name);
      else await this.page.getByRole("radio", { name, exact: true }).check();
    }
  }

  async #chooseGame(title: string) {
    await this.click(this.page.getByRole("button", { name: "Change" }));
    await this.click(this.page.getByRole("dialog", { name: "Choose a game" }).getByRole("button", { name: title }));
    await this.#endDoubleTap();
  }

  async newGame(...options: string[]) {
    await this.press("New game");
    await this.choose(...options);
    await this.press("Start game");
  }

  /** Opens the page and starts a game from a position, by default between two friends. */
  async playFrom(fen: string, ...options: string[]) {
    await this.open(`#play?fen=${fen}`);
    await this.choose(...(options.length > 0 ? options : ["A friend"]));
    await this.press("Start game");
  }

  /** Opens the page and plays these moves between two friends. */
  async playFriend(...moves: string[]) {
    await this.open();
    await this.newGame("A friend");
    await this.type(...moves);
  }

  async tap(...squares: string[]) {
    await this.#endDoubleTap();
    for (const name of squares) await (this.#hasTouch ? this.square(name).tap() : this.square(name).click());
  }

  async type(...moves: string[]) {
    for (const move of moves) {
      await this.field("Type a move").fill(move);
      await this.page.keyboard.press("Enter");
    }
  }

  async centre(target: string | Locator) {
    const box = await (typeof target === "string" ? this.page.locator(target) : target).boundingBox();
    if (!box) throw new Error(`${target} is not shown`);
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }

  /** Each end is a square or a selector. `meanwhile` runs just before the drop. */
  async drag(from: string, to: string, meanwhile?: () => Promise<void>) {
    await this.#endDoubleTap();
    const place = (name: string) => this.centre(/^[a-h]\d$/.test(name) ? `[data-square=${name}]` : name);
    const [start, end] = [await place(from), await place(to)];
    if (this.#hasTouch) {
      const screen = await this.page.context().newCDPSession(this.page);
      await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [start] });
      await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [end] });
      await meanwhile?.();
      await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    } else {
      await this.page.mouse.move(start.x, start.y);
      await this.page.mouse.down();
      await this.page.mouse.move(end.x, end.y);
      await meanwhile?.();
      await this.page.mouse.up();
    }
  }

  /** With the dialog for sharing open. */
  async load(field: "FEN" | "PGN" | "Link", text: string) {
    await this.field(field).fill(text);
    await this.press(`Load ${field}`);
  }

  /** The PGN that the open dialog for sharing offers, on one line. */
  async sharedPgn() {
    return (await this.field("PGN").inputValue()).replaceAll(/\s+/g, " ");
  }

  async expectBottom(side: string) {
    await expect(this.page.getByRole("grid")).toHaveAccessibleName(`Board, from ${side}'s side`);
  }

  async expectPiece(square: string, piece: string) {
    await expect(this.square(square)).toHaveAccessibleName(new RegExp(`^${square}, ${piece}`));
  }
}

function switchEvaluationOff() {
  const key = "pentachess.preferences";
  if (location.protocol === "http:" && !localStorage[key]) localStorage[key] = '{"version":1,"evaluation":false}';
}

/**
 * Every test also fails on an uncaught error, and on a request for anything outside the site. The engine would take a
 * whole core in Analyse, so it is switched off there unless the title has `@evaluation`.
 */
export const test = base.extend<{ site: Site; user: User }>({
  site: async ({ context }, use, { title }) => {
    if (!title.includes("@evaluation")) await context.addInitScript(switchEvaluationOff);
    const site = new Site();
    const faults: string[] = [];
    await site.start();
    context.on("request", (request) => request.url().startsWith(site.url) || faults.push(request.url()));
    context.on(
      "weberror",
      (error) => error.error().message.includes("on purpose") || faults.push(String(error.error().stack)),
    );
    await use(site);
    site.stop();
    expect(faults).toEqual([]);
  },
  user: ({ page, site, hasTouch }, use) => use(new User(page, site.url, hasTouch)),
});

/** The calculator's first printed game, which Black wins. */
export const SHORT_GAME = "a2a3 b4a3 c2c3 a3b2 a1a2 b2c1q c3d4 c1b1".split(" ");

/** White passes over a mate in one, and then gives the rook away. The tables make every verdict exact. */
export const REVIEW_OF_A_BLUNDER = "#review?fen=k4/5/1K3/5/4R w&moves=Re4+Kb5+Rc4+Ka5+Ra4+Kb5+Kc3+Kxa4&ply=0";
