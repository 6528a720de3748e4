// One small GUI for the engine in a browser, in Node, and as the native program.

import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Worker as NodeWorker } from "node:worker_threads";
import { test as base } from "@playwright/test";
import { DIST, serve } from "./site.js";

export class Gui {
  /** All that the engine has said. An `error` event of its Worker is a line that starts with "failed". */
  readonly said: string[] = [];
  readonly send: (...lines: string[]) => void;
  readonly post: (message: string | object) => void;
  readonly #news = new EventEmitter();
  #read = 0;

  constructor(post: Gui["post"]) {
    this.post = post;
    this.send = (...lines) => lines.forEach((line) => post(line));
  }

  hear(line: string): void {
    this.said.push(line);
    this.#news.emit("line");
  }

  /** The unread lines up to the first that matches. */
  async until(pattern: RegExp): Promise<string[]> {
    for (const start = this.#read; ;) {
      if (this.#read === this.said.length) await once(this.#news, "line");
      const line = this.said[this.#read++] ?? "";
      if (pattern.test(line)) return this.said.slice(start, this.#read);
      if (line.startsWith("failed")) throw new Error(line);
    }
  }

  /** The answer to commands that end with a search or a count, without what depends on speed. */
  async ask(...commands: string[]): Promise<string[]> {
    this.send(...commands);
    const lines = await this.until(/^(bestmove|Nodes searched)/);
    return lines.map((line) => line.replaceAll(/ (nps|time) \d+/g, ""));
  }
}

export function nodesOf(lines: string[]): number {
  return Number(/ nodes (\d+)/.exec(lines.findLast((line) => line.includes(" nodes ")) ?? "")?.[1]);
}

interface Fixtures {
  site: Awaited<ReturnType<typeof serve>>;
  inBrowser: Gui;
  inNode: Gui;
  native: Gui;
}

export const test = base.extend<Fixtures>({
  // oxlint-disable no-empty-pattern -- Playwright reads a fixture's needs from its pattern.
  async site({}, use) {
    const site = await serve(DIST);
    await use(site);
    site.close();
  },

  async inBrowser({ page, site }, use) {
    const gui: Gui = new Gui((line) => void worker.evaluate((it, text) => it.postMessage(text), line).catch(() => {}));
    await page.exposeFunction("hear", (line: string) => gui.hear(line));
    await page.goto(site.url);
    const worker = await page.evaluateHandle(() => {
      const { hear } = globalThis as unknown as { hear(line: string): void };
      const engine = new Worker("pentachess.js");
      engine.addEventListener("message", (event) => hear(event.data));
      engine.addEventListener("error", (event) => hear(`failed: ${event.message}`));
      return engine;
    });
    await use(gui);
  },

  async inNode({}, use) {
    const worker = new NodeWorker(join(DIST, "pentachess.js"), { execArgv: [] });
    const gui = new Gui((line) => worker.postMessage(line));
    worker.on("message", (line) => gui.hear(line));
    worker.on("error", (error) => gui.hear(`failed: ${error.message}`));
    worker.on("exit", (code) => gui.hear(`exited with ${code}`));
    await use(gui);
    await worker.terminate();
  },

  async native({}, use, { outputDir }) {
    // An empty data folder, as the user's own tables would change the counts.
    const env = { ...process.env, HOME: outputDir, XDG_DATA_HOME: outputDir };
    const program = spawn(process.env.PENTACHESS ?? join(DIST, "../../../target/debug/pentachess"), { env });
    const gui = new Gui((line) => program.stdin.write(`${line}\n`));
    createInterface(program.stdout).on("line", (line) => gui.hear(line));
    program.on("error", (error) => gui.hear(`failed: ${error.message}; run cargo build, or set PENTACHESS`));
    await use(gui);
    program.kill();
  },
});
