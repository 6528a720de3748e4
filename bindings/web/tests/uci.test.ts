import { expect } from "@playwright/test";
import { type Gui, nodesOf, test } from "./gui.js";

const option = (name: string, value: string | number) => `setoption name ${name} value ${value}`;
const GARDNER = option("UCI_Variant", "gardner");
const ENDING = "position fen 2k2/p1r2/5/1P1P1/1R2K w";

/** Each player, each board and each way into the tables. */
const SEARCHES = [
  [GARDNER, "go depth 14"],
  ["position startpos moves b2b3", option("MultiPV", 3), option("UCI_ShowWDL", "true"), "go nodes 50000"],
  [option("MultiPV", 1), ENDING, "go depth 14"],
  ["position fen k4/5/5/2R2/1N2K w", "go depth 5"],
  ["position startpos", "go mate 5"],
  ["go perft 6"],
  [option("Style", "MCHESS"), "go depth 4"],
  [option("Style", "SC3"), "go depth 5"],
  [option("Style", "Best"), option("Seed", 7), option("UCI_LimitStrength", "true"), option("UCI_Elo", 1500), "go"],
  [option("UCI_LimitStrength", "false"), option("Skill Level", 9), "go depth 8"],
  [option("Skill Level", 20), option("UCI_Variant", "losalamos"), "go depth 10"],
  [option("UCI_Variant", "chess"), "position startpos moves e2e4", "go depth 10"],
];

async function expectNativeSearches(gui: Gui, native: Gui) {
  for (const commands of SEARCHES) {
    const [ours, theirs] = await Promise.all([gui.ask(...commands), native.ask(...commands)]);
    expect(ours.join("\n")).not.toContain("ERROR");
    expect(ours.slice(-3), commands.join("; ")).toEqual(theirs.slice(-3));
  }
}

test("a browser searches the native program's nodes", ({ inBrowser, native }) =>
  expectNativeSearches(inBrowser, native));

test("Node searches the native program's nodes", ({ inNode, native }) => expectNativeSearches(inNode, native));

test("a search answers isready and stop with no shared memory, and its table survives", async ({ inBrowser, page }) => {
  expect(await page.evaluate(() => typeof SharedArrayBuffer)).toBe("undefined");
  const cold = nodesOf(await inBrowser.ask(GARDNER, "go depth 12"));
  inBrowser.send("ucinewgame", "go infinite");
  await inBrowser.until(/^info depth 15 /);
  inBrowser.send("isready");
  expect((await inBrowser.until(/^readyok/)).join()).not.toContain("bestmove");
  expect((await inBrowser.ask("stop")).at(-1)).toMatch(/^bestmove [a-e]\d[a-e]\d/);
  expect(nodesOf(await inBrowser.ask("go depth 12"))).toBeLessThan(cold / 2);
});

for (const [player, ...commands] of [
  ["the search of 8x8", option("UCI_Variant", "chess"), "go infinite"],
  ["the mate prover", "go mate 30"],
  ["a perft count", "go perft 14"],
  ["MCHESS", option("Style", "MCHESS"), "go infinite"],
  ["the SC3", option("Style", "SC3"), "go depth 40"],
  ["the SC3 at a level", option("Style", "SC3"), option("Level", 8), "go ponder"],
  ["a lower skill", option("Skill Level", 19), "go infinite"],
]) {
  test(`${player} is suspended for commands, and stopped`, async ({ inNode }) => {
    inNode.send(...commands);
    for (let round = 0; round < 20; round++) {
      inNode.send("isready");
      await inNode.until(/^readyok/);
    }
    expect(inNode.said.join()).not.toMatch(/bestmove|Nodes searched/);
    await inNode.ask("stop");
    expect((await inNode.ask("position startpos", "go perft 1")).at(-1)).toMatch(/^Nodes searched: (7|20)$/);
  });
}

test("commands that come at once, or in one message, are answered in order", async ({ inBrowser }) => {
  inBrowser.send("uci", `${GARDNER}\r\ngo infinite\r\nstop\r\n`, "go ponder depth 3", "ponderhit", "go depth 2", "d");
  const lines = await inBrowser.until(/^Fen/);
  expect(lines.flatMap((line) => /^(uciok|bestmove)/.exec(line)?.[1] ?? [])).toEqual([
    "uciok",
    ...Array(3).fill("bestmove"),
  ]);
});

test("the Worker's address can choose the variant", async ({ page, site }) => {
  await page.goto(site.url);
  const answer = (variant: string) =>
    page.evaluate((address) => {
      const engine = new Worker(address);
      const said: string[] = [];
      engine.postMessage("position startpos moves e2e4\ngo depth 1 searchmoves e7e5");
      return new Promise((resolve, reject) => {
        engine.addEventListener(
          "message",
          ({ data }) => said.push(data) && data.startsWith("bestmove") && resolve(said.join()),
        );
        engine.addEventListener("error", reject);
      });
    }, `pentachess.js?variant=${variant}`);
  expect(await answer("chess")).toContain("bestmove e7e5");
  expect(await answer("shogi")).toMatch(/^info string ERROR: .*shogi/);
});

test("the longest lines fit on the stack", async ({ inBrowser, native }) => {
  const commands = [GARDNER, "position fen k4/p1p1p/P1P1P/5/K4 w", option("Tablebases", "false"), "go depth 100"];
  const [ours, theirs] = await Promise.all([inBrowser.ask(...commands), native.ask(...commands)]);
  expect(ours.slice(-2)).toEqual(theirs.slice(-2));
});

test("what a browser cannot do is refused, and the engine goes on", async ({ inBrowser }) => {
  const sizes = [2048, 4096, 4097, 1 << 20].map((megabytes) => option("Hash", megabytes));
  const paths = ["EvalFile", "TablebasePath", "VariantPath"].map((name) => option(name, "a"));
  for (const command of [option("Threads", 4), ...paths, ...sizes]) {
    expect((await inBrowser.ask(command, "go depth 3"))[0], command).toMatch(/^info string ERROR: .* keeps its value/);
  }
  expect((await inBrowser.ask(option("Hash", 256), "go depth 12")).join()).not.toContain("ERROR");
});

test("quit ends a search and the Worker", async ({ inNode }) => {
  inNode.send("go infinite");
  await inNode.until(/^info depth 5/);
  inNode.send("quit");
  expect((await inNode.until(/^exited/)).slice(-2)).toEqual([expect.stringMatching(/^bestmove/), "exited with 0"]);
});
