import { type Page, test as base, expect } from "@playwright/test";
import { Site } from "./site";

export { expect };

/** What a person does and sees in one tab, with a finger on a phone and a mouse elsewhere. */
export class User {
  readonly page: Page;
  readonly #site: Site;
  readonly #hasTouch: boolean;

  constructor(page: Page, site: Site, hasTouch: boolean) {
    this.page = page;
    this.#site = site;
    this.#hasTouch = hasTouch;
  }

  get status() {
    return this.page.locator(".status");
  }

  get advice() {
    return this.page.locator(".advice");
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

  square = (name: string) => this.page.locator(`[data-square=${name}]`);
  arrow = (squares: string) => this.page.locator(`[data-arrow=${squares}]`);
  button = (name: string) => this.page.getByRole("button", { name, exact: true });
  field = (name: string) => this.page.getByRole("textbox", { name, exact: true });

  async open(hash = "") {
    await this.page.goto(this.#site.url + hash);
    await expect(this.page.getByRole("grid")).toBeVisible();
  }

  async newTab(hash = ""): Promise<User> {
    const user = new User(await this.page.context().newPage(), this.#site, this.#hasTouch);
    await user.open(hash);
    return user;
  }

  async visit(screen: string) {
    await this.page.getByRole("link", { name: screen }).click();
    await expect(this.page).toHaveTitle(`${screen} · pentachess`);
  }

  async press(...names: string[]) {
    for (const name of names) await this.button(name).click();
  }

  async choose(...options: string[]) {
    for (const name of options) await this.page.getByRole("radio", { name, exact: true }).check();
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
    for (const name of squares) await (this.#hasTouch ? this.square(name).tap() : this.square(name).click());
  }

  async type(...moves: string[]) {
    for (const move of moves) {
      await this.field("Type a move").fill(move);
      await this.page.keyboard.press("Enter");
    }
  }

  async centre(selector: string) {
    const box = await this.page.locator(selector).boundingBox();
    if (!box) throw new Error(`${selector} is not shown`);
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }

  /** Each end is a square or a selector. `meanwhile` runs just before the drop. */
  async drag(from: string, to: string, meanwhile?: () => Promise<void>) {
    await this.page.evaluate(() => scrollTo(0, 0));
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

  async expectPiece(square: string, piece: string) {
    await expect(this.square(square)).toHaveAccessibleName(new RegExp(`^${square}, ${piece}`));
  }
}

/** Every test also fails on an uncaught error, and on a request for anything outside the site. */
export const test = base.extend<{ site: Site; user: User }>({
  site: async ({ context }, use) => {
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
  user: ({ page, site, hasTouch }, use) => use(new User(page, site, hasTouch)),
});

/** The calculator's first printed game, which Black wins. */
export const SHORT_GAME = "a2a3 b4a3 c2c3 a3b2 a1a2 b2c1q c3d4 c1b1".split(" ");

/** White passes over a mate in one, and then gives the rook away. The tables make every verdict exact. */
export const REVIEW_OF_A_BLUNDER = "#review?fen=k4/5/1K3/5/4R w&moves=Re4+Kb5+Rc4+Ka5+Ra4+Kb5+Kc3+Kxa4&ply=0";
