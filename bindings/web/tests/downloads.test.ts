import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { expect, type Page } from "@playwright/test";
import { test } from "./gui.js";
import { DIST } from "./site.js";

type Api = typeof import("pentachess");

const [TABLES, NETWORK] = ["pentachess.tables", "pentachess-8x8.network"];
const [GARDNER, CHESS] = ["gardner", "chess"].map((name) => `setoption name UCI_Variant value ${name}`) as [
  string,
  string,
];
const ENDING = "position fen k4/5/5/2R2/1N2K w";
const NEVER = new Promise<undefined>(() => {});

const contentOf = (name: string) => readFileSync(join(DIST, name));
const gzipped = (names: string[]) => names.reduce((sum, name) => sum + gzipSync(contentOf(name)).length, 0);

/** The typed API and an engine, in a page. */
async function openEngine(page: Page, url: string) {
  await page.goto(url);
  return page.evaluateHandle(async (address) => {
    const api: Api = await import(address);
    return { ...api, engine: await api.Engine.create() };
  }, `${url}api.js`);
}

test("the first move takes a download of at most 1 MB", async ({ inBrowser, site }) => {
  site.answers.set(TABLES, NEVER);
  await inBrowser.ask("uci", GARDNER, "ucinewgame", "isready", "position startpos moves b2b3", "go depth 8");
  const first = ["pentachess-5x5.network", "pentachess.js", "pentachess.wasm"];
  await expect.poll(() => site.requests.toSorted()).toEqual([...first, TABLES].toSorted());
  expect(gzipped([...first, "api.js"])).toBeLessThanOrEqual(1_000_000);
});

for (const [name, ...commands] of [
  [TABLES, GARDNER, ENDING],
  [NETWORK, CHESS],
] as const) {
  test(`a search with no clock waits for ${name}, and answers isready meanwhile`, async ({
    inBrowser,
    native,
    site,
  }) => {
    let deliver: ((bytes: Uint8Array) => void) | undefined;
    site.answers.set(name, new Promise((resolve) => (deliver = resolve)));
    inBrowser.send(...commands, "go depth 3");
    await expect.poll(() => site.requests).toContain(name);
    inBrowser.send("isready");
    await inBrowser.until(/^readyok/);
    deliver?.(contentOf(name));
    expect((await inBrowser.ask()).slice(-2)).toEqual((await native.ask(...commands, "go depth 3")).slice(-2));
  });

  test(`a stop or a clock ends the wait for ${name}, and the engine says so`, async ({ inBrowser, site }) => {
    site.answers.set(name, NEVER);
    inBrowser.send(...commands, "go infinite");
    await expect.poll(() => site.requests).toContain(name);
    for (const command of ["stop", "go wtime 300 btime 300", "go infinite\nstop\ngo depth 1\nstop"]) {
      expect((await inBrowser.ask(command)).join()).toContain("info string the engine goes on without");
    }
    // Had any waited, the download would have stalled, and that would have been said.
    expect(inBrowser.said.join()).not.toContain("ERROR");
  });

  for (const [fault, answer] of [
    ["missing", undefined],
    ["cut short", contentOf(name).subarray(0, 5000)],
    ["damaged", contentOf(name).fill(0, 5000, 5100)],
    ["of another version", contentOf("pentachess-6x6.network")],
  ] as const) {
    test(`${name} is reported if it is ${fault}, and fetched again`, async ({ inBrowser, site }) => {
      site.answers.set(name, Promise.resolve(answer));
      const without = await inBrowser.ask(...commands, "go depth 1");
      expect(without.join("\n")).toMatch(
        new RegExp(`^info string ERROR: .* could not be loaded from .*${name}: .`, "m"),
      );
      site.answers.clear();
      await expect.poll(async () => (await inBrowser.ask("go depth 1")).join()).not.toContain("info string");
    });
  }
}

test("eval waits for its network", async ({ inBrowser, native }) => {
  const commands = [CHESS, "eval", "go perft 0"];
  await expect.poll(() => inBrowser.ask(...commands)).toEqual(await native.ask(...commands));
});

test("a missing module is named in a line and in an error event", async ({ page, site }) => {
  site.answers.set("pentachess.wasm", Promise.resolve(undefined));
  await page.goto(site.url);
  const [line, event] = await page.evaluate(() => {
    const engine = new Worker("pentachess.js");
    engine.postMessage("uci");
    return Promise.all([
      new Promise((resolve) => engine.addEventListener("message", ({ data }) => resolve(data))),
      new Promise((resolve) => engine.addEventListener("error", ({ message }) => resolve(message))),
    ]);
  });
  const cause = `the engine could not be loaded from ${site.url}pentachess.wasm: the server answers 404`;
  expect([line, event]).toEqual([`info string ERROR: ${cause}`, expect.stringContaining(cause)]);
});

test("the typed API reports each failure to start, and can try again", async ({ page, site }) => {
  await page.goto(site.url);
  const create = () =>
    page.evaluate(
      async (address) => void (await ((await import(address)) as Api).Engine.create()),
      `${site.url}api.js`,
    );
  for (const name of ["pentachess.wasm", "pentachess.js"]) {
    site.answers.set(name, Promise.resolve(undefined));
    await expect(create()).rejects.toThrow(name.endsWith(".js") ? "its script could not be loaded" : name);
    site.answers.clear();
  }
  await create();
});

test("a search without its network rejects, and the same engine tries again", async ({ page, site }) => {
  site.answers.set(NETWORK, Promise.resolve(undefined));
  const api = await openEngine(page, site.url);
  const search = () => api.evaluate(({ engine, Board }) => engine.search(new Board("chess"), { depth: 2 }).result);
  await expect(search()).rejects.toThrow(`${NETWORK}: the server answers 404`);
  site.answers.clear();
  expect(await search()).toMatchObject({ notes: [] });
});

test("without the tables a review rejects and a search has a note, until they come", async ({ page, site }) => {
  site.answers.set(TABLES, Promise.resolve(undefined));
  const api = await openEngine(page, site.url);
  const attempt = () =>
    api.evaluate(async ({ engine, Board }) => {
      const board = Board.fromFen("k4/5/5/2R2/1N2K w");
      const review = engine.review(board.play("Rc3"), { moveTime: 5 });
      const verdicts = [];
      try {
        for await (const verdict of review) verdicts.push(verdict);
      } catch (error) {
        verdicts.push(String(error));
      }
      const values = await engine.tableMoves(board).catch(String);
      return [verdicts, values, (await engine.search(board, { depth: 1 }).result)?.notes];
    });
  const cause = expect.stringContaining(`${TABLES}: the server answers 404`);
  expect(await attempt()).toEqual([[cause], cause, [cause]]);
  site.answers.clear();
  await expect.poll(attempt).toMatchObject([[{ chances: 1 }, { chances: 0 }], expect.any(Array), []]);
});

test("a task that waits for a file can be stopped", async ({ page, site }) => {
  site.answers.set(NETWORK, NEVER);
  const api = await openEngine(page, site.url);
  const results = await api.evaluate(async ({ engine, Board }) => {
    const board = new Board("chess");
    const review = engine.review(board, { depth: 1 });
    await engine.ping();
    const search = engine.search(board);
    await review.result;
    await engine.ping();
    search.stop();
    return [await review.result, (await search.result)?.notes];
  });
  expect(results).toEqual([null, [expect.stringContaining("without the 8x8 network")]]);
});

for (const form of ["bytes", "Blob", "blob:", "data:"]) {
  test(`a page opened from disk can give every file as ${form}`, async ({ page }, info) => {
    const names = readdirSync(DIST).filter((name) => /^pentachess.*\.(js|wasm|tables|network)$/.test(name));
    const files = Object.fromEntries(names.map((name) => [name, contentOf(name).toString("base64")]));
    const script = `${contentOf("api.js")}
      const forms = {
        bytes: (address) => fetch(address).then((response) => response.arrayBuffer()),
        Blob: (address) => fetch(address).then((response) => response.blob()),
        "blob:": async (address) => URL.createObjectURL(await forms.Blob(address)),
        "data:": (address) => address,
      };
      const own = ${JSON.stringify(files)};
      for (const name in own) own[name] = await forms["${form}"]("data:;base64," + own[name]);
      await provideFiles(own);
      const engine = await Engine.create();
      const results = [];
      for (const board of [new Board("chess"), Board.fromFen("k4/5/5/2R2/1N2K w")]) {
        results.push(await engine.search(board, { depth: 2 }).result);
      }
      const worker = createUciWorker();
      worker.onmessage = ({ data }) => console.log(JSON.stringify([...results, data]));
      worker.postMessage("isready");`;
    writeFileSync(info.outputPath("page.html"), `<meta charset="utf-8"><script type="module">${script}</script>`);
    const said = page.waitForEvent("console");
    await page.goto(pathToFileURL(info.outputPath("page.html")).href);
    expect(JSON.parse((await said).text())).toMatchObject([
      { notes: [] },
      { notes: [], lines: [{ score: { unit: "mate", value: 5 } }] },
      "readyok",
    ]);
  });
}
