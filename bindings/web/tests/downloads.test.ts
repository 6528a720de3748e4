import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { test } from "./gui.js";
import { DIST } from "./site.js";

const [REST, TABLES] = ["pentachess-rest.wasm", "pentachess.tables"];
const GARDNER = "setoption name UCI_Variant value gardner";
const ENDING = "position fen k4/5/5/2R2/1N2K w";
const NEVER = new Promise<undefined>(() => {});

const contentOf = (name: string) => readFileSync(join(DIST, name));
const gzipped = (names: string[]) => names.reduce((sum, name) => sum + gzipSync(contentOf(name)).length, 0);

test("the first move takes a download of at most 450 KB", async ({ inBrowser, site }) => {
  site.answers.set(REST, NEVER).set(TABLES, NEVER);
  await inBrowser.ask("uci", GARDNER, "ucinewgame", "isready", "position startpos moves b2b3", "go depth 8");
  await inBrowser.ask("setoption name Hash value 32", "setoption name MultiPV value 2", "go wtime 9000 btime 9000");
  await expect.poll(() => site.requests.slice(2).toSorted()).toEqual([REST, TABLES]);
  expect(gzipped(site.requests.slice(0, 2))).toBeLessThanOrEqual(450_000);
});

test("the typed API knows every variant's rules and plays 5x5 with its first download", async ({ page, site }) => {
  site.answers.set(REST, NEVER).set(TABLES, NEVER);
  await page.goto(site.url);
  const counts = await page.evaluate(async (address) => {
    const { Board, Engine, readPgn, variants }: typeof import("pentachess") = await import(address);
    const engine = await Engine.create({ elo: 1200 });
    await engine.search(new Board("gardner")).result;
    await engine.configure({ elo: null });
    await engine.search(new Board("gardner", undefined, ["b3"]), { depth: 4 }).result;
    const boards = variants().map(({ name }) => new Board(name));
    return boards.map((board) => [board.legalMoves.length, readPgn(board.pgn()).length]);
  }, `${site.url}api.js`);
  expect(counts).toEqual([7, 7, 10, 20].map((moves) => [moves, 1]));
});

test("a search with no clock waits for the tables, and answers isready meanwhile", async ({ inBrowser, site }) => {
  let deliver: ((bytes: Uint8Array) => void) | undefined;
  site.answers.set(TABLES, new Promise((resolve) => (deliver = resolve)));
  inBrowser.send(GARDNER, ENDING, "go depth 1");
  await expect.poll(() => site.requests).toContain(TABLES);
  inBrowser.send("isready");
  await inBrowser.until(/^readyok/);
  deliver?.(contentOf(TABLES));
  expect((await inBrowser.ask()).at(-2)).toContain("score mate 5");
});

test("a stop or a clock does not wait for the tables", async ({ inBrowser, site }) => {
  site.answers.set(TABLES, NEVER);
  inBrowser.send(GARDNER, ENDING, "go infinite");
  await expect.poll(() => site.requests).toContain(TABLES);
  await inBrowser.ask("stop");
  await inBrowser.ask("go movetime 20");
  // Had either waited, it would have run out of patience and said so.
  expect(inBrowser.said.join()).not.toContain("ERROR");
});

for (const [fault, answer] of [
  ["missing", undefined],
  ["cut short", contentOf(TABLES).subarray(0, 5000)],
  ["of another version", gzipSync("tables")],
] as const) {
  test(`tables that are ${fault} are reported, and fetched again`, async ({ inBrowser, site }) => {
    site.answers.set(TABLES, Promise.resolve(answer));
    const without = await inBrowser.ask(GARDNER, ENDING, "go depth 1");
    expect(without.at(-2)).toMatch(/^info string ERROR: the endgame tables could not be loaded from .*tables: /);
    site.answers.clear();
    await expect.poll(async () => (await inBrowser.ask("go depth 1")).join()).toContain("score mate 5");
  });
}

for (const name of ["pentachess.wasm", REST]) {
  test(`a missing ${name} is named in a line and in an error event`, async ({ inBrowser, site }) => {
    site.answers.set(name, Promise.resolve(undefined));
    inBrowser.send("setoption name UCI_Variant value chess", "go depth 1");
    const cause = `the engine could not be loaded from ${site.url}${name}: the server answers 404`;
    const lines = await inBrowser.until(/^failed/);
    expect(lines.slice(-2)).toEqual([`info string ERROR: ${cause}`, expect.stringContaining(cause)]);
  });
}

test("the typed API reports each failure to load, and can try again", async ({ page, site }) => {
  await page.goto(site.url);
  const play = () =>
    page.evaluate(async (address) => {
      const { Board, Engine }: typeof import("pentachess") = await import(address);
      const engine = await Engine.create();
      const move = engine.search(new Board("chess"), { depth: 1, searchMoves: ["e4"] }).result;
      return move.then(
        (result) => result?.best.uci,
        async () => Promise.reject(await engine.closed),
      );
    }, `${site.url}api.js`);
  for (const name of ["pentachess-api.wasm", "pentachess.js", REST]) {
    site.answers.set(name, Promise.resolve(undefined));
    await expect(play()).rejects.toThrow(name.endsWith(".js") ? "its script could not be loaded" : name);
    site.answers.clear();
  }
  expect(await play()).toBe("e2e4");
});
