#!/usr/bin/env node
// Measures the Worker at gardner in one Chromium, beside npm's fairy-stockfish-nnue.wasm and the native program.
// Build bindings/web first, and run nothing else meanwhile.

import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { chromium } from "../../bindings/web/node_modules/@playwright/test/index.mjs";
import { DIST, launchOptions, serve } from "../../bindings/web/tests/site.js";

const USAGE = "usage: web.mjs BOOK.epd --peer PACKAGE_FOLDER --native PROGRAM [--positions 40] [--movetime 500]";
const SETUP = ["uci", "setoption name UCI_Variant value gardner", "setoption name Hash value 16", "isready"];
/** The peer does not start without these. Our own page gets none. */
const ISOLATION = { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" };

/** Runs in the page, so that no time is lost on the way to the browser. */
async function startInPage(isPeer) {
  const engine = isPeer ? await globalThis.Stockfish() : new Worker("pentachess.js");
  let hear = () => {};
  if (isPeer) engine.addMessageListener((line) => hear(line));
  else engine.onmessage = (event) => hear(event.data);
  globalThis.ask = (commands, lastWord) =>
    new Promise((resolve) => {
      const [lines, start] = [[], performance.now()];
      hear = (line) => lines.push(line) && line.startsWith(lastWord) && resolve({ lines, ms: performance.now() - start });
      commands.forEach((command) => engine.postMessage(command));
    });
}

async function inBrowser(browser, site, isPeer) {
  const page = await browser.newPage();
  await page.goto(site.url);
  if (isPeer) await page.addScriptTag({ url: "stockfish.js" });
  await page.evaluate(startInPage, isPeer);
  return (...question) => page.evaluate((given) => globalThis.ask(...given), question);
}

function asProcess(program) {
  const output = createInterface(program.stdout)[Symbol.asyncIterator]();
  return async (commands, lastWord) => {
    program.stdin.write(`${commands.join("\n")}\n`);
    const lines = [];
    while (!lines.at(-1)?.startsWith(lastWord)) lines.push((await output.next()).value);
    return { lines };
  };
}

function withError(samples) {
  const mean = samples.reduce((sum, sample) => sum + sample) / samples.length;
  const variance = samples.reduce((sum, sample) => sum + (sample - mean) ** 2, 0) / (samples.length - 1);
  return `${mean.toFixed(2)} +/- ${(1.96 * Math.sqrt(variance / samples.length)).toFixed(2)}`;
}

async function millionsOfNodesASecond(ask, fen, milliseconds) {
  await ask(["ucinewgame", `position fen ${fen}`, "isready"], "readyok");
  const { lines } = await ask([`go movetime ${milliseconds}`], "bestmove");
  return Number(/ nps (\d+)/.exec(lines.findLast((line) => line.includes(" nps ")))[1]) / 1e6;
}

/** The engines take turns on each position, so that a slow spell of the machine hits them all. */
async function measureSpeed(engines, fens, milliseconds) {
  const speeds = Object.fromEntries(Object.keys(engines).map((name) => [name, []]));
  // The browser optimises code only once it has run for a while.
  for (const ask of Object.values(engines)) await millionsOfNodesASecond(ask, fens[0], 3000);
  for (const fen of fens) {
    for (const [name, ask] of Object.entries(engines)) {
      speeds[name].push(await millionsOfNodesASecond(ask, fen, milliseconds));
    }
  }
  for (const [name, samples] of Object.entries(speeds)) console.log(`${name}: ${withError(samples)} million nodes a second`);
  for (const other of ["peer", "native"]) {
    console.log(`  worker over ${other}: ${withError(speeds.worker.map((speed, at) => speed / speeds[other][at]))}`);
  }
}

async function measureStop(ask, fens) {
  const times = [];
  for (const fen of fens) {
    await ask([`position fen ${fen}`, "go infinite"], "info depth");
    await new Promise((resolve) => setTimeout(resolve, 100 + 50 * Math.random()));
    times.push((await ask(["stop"], "bestmove")).ms);
  }
  const [median, worst] = [times.length >> 1, -1].map((at) => times.toSorted((a, b) => a - b).at(at).toFixed(1));
  console.log(`stop to bestmove, ${times.length} tries: median ${median} ms, worst ${worst} ms`);
}

function printDownload(what, names) {
  const bytes = names.reduce((sum, name) => sum + gzipSync(readFileSync(join(DIST, name))).length, 0);
  console.log(`${what}: ${(bytes / 1000).toFixed(0)} KB gzipped (${names.join(", ")})`);
}

const text = (fallback) => ({ type: "string", default: fallback });
const options = { peer: text(""), native: text(""), positions: text("40"), movetime: text("500") };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
if (positionals.length !== 1 || !values.peer || !values.native) {
  console.error(USAGE);
  process.exit(2);
}
const book = readFileSync(positionals[0], "utf8").trim().split(/\r?\n/);
const stride = Math.ceil(book.length / Number(values.positions));
const fens = book.filter((_, at) => at % stride === 0).map((line) => `${line.split(" ").slice(0, 4).join(" ")} 0 1`);

const sites = [await serve(DIST), await serve(values.peer, ISOLATION)];
const [browser, program] = [await chromium.launch(launchOptions), spawn(values.native)];
const engines = {
  worker: await inBrowser(browser, sites[0], false),
  peer: await inBrowser(browser, sites[1], true),
  native: asProcess(program),
};
console.log(`Chromium ${browser.version()}, ${fens.length} positions`);
for (const ask of Object.values(engines)) await ask(SETUP, "readyok");
const first = ["pentachess.js", "pentachess.wasm", "pentachess-5x5.network"];
printDownload("before the first move", first);
printDownload("the same for the typed API", [...first, "api.js"]);
await measureSpeed(engines, fens, Number(values.movetime));
await measureStop(engines.worker, fens);
const laterNetworks = ["4x5", "5x6", "6x6", "8x8"].map((shape) => `pentachess-${shape}.network`);
for (const name of ["pentachess.tables", ...laterNetworks]) printDownload("later", [name]);

program.kill();
await browser.close();
sites.forEach((site) => site.close());
