// The package as a user gets it: packed, and installed in a fresh project.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, type Page, test } from "@playwright/test";
import { build, createServer, preview } from "vite";
import { DIST } from "./site.js";

const SOURCE = join(DIST, "..");
/** Its example has to run as it is printed. */
const EXAMPLE = /```js\n(import [^`]*)```/.exec(readFileSync(join(SOURCE, "README.md"), "utf8"))?.[1];
const PRINTED = /^1 -?\d+ .*\n[^]*\[Variant "gardner"][^]*1\. b3 \S+ \*/;
const UCI = `
import { createUciWorker } from "pentachess";
const worker = createUciWorker();
worker.onmessage = (event) => console.log(event.data);
worker.postMessage("position fen k4/5/5/2R2/1N2K w\\ngo depth 1\\nsetoption name UCI_Variant value chess\\ngo perft 2");
`;

let project: string;
const env = { ...process.env, FORCE_COLOR: "0" };
const run = (program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd: project, env, encoding: "utf8" });

test.describe.configure({ mode: "default" });
test.beforeAll(() => {
  project = mkdtempSync(join(tmpdir(), "pentachess-user-"));
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  writeFileSync(join(project, "index.html"), '<script type="module" src="main.js"></script>');
  writeFileSync(join(project, "example.js"), EXAMPLE ?? "");
  writeFileSync(join(project, "main.js"), `import "./example.js";${UCI}`);
  run("npm", "install", "--offline", "--no-audit", `./${run("npm", "pack", "--silent", SOURCE).trim()}`);
});
test.afterAll(() => rmSync(project, { recursive: true }));

async function expectToRun(page: Page, address: string | undefined) {
  let printed = "";
  page.on("console", (message) => message.type() === "log" && (printed += `${message.text()}\n`));
  page.on("pageerror", (error) => (printed += error.message));
  await page.goto(address ?? "");
  await expect.poll(() => printed).toMatch(/score mate 5[^]*Nodes searched: 400/);
  expect(printed).toMatch(PRINTED);
}

test("it runs in plain Node, which then exits", () => {
  expect(run(process.execPath, "example.js")).toMatch(PRINTED);
  run(process.execPath, "--input-type=module", "--eval", 'await (await import("pentachess")).Engine.create()');
});

test("its declarations are found, and are strict", () => {
  writeFileSync(join(project, "typed.ts"), `${EXAMPLE}\n// @ts-expect-error\nnew Board("shogi");`);
  const flags = "--noEmit --strict --module nodenext --target es2022".split(" ");
  expect(run(process.execPath, join(SOURCE, "node_modules/typescript/bin/tsc"), ...flags, "typed.ts")).toBe("");
});

test("it runs in Vite's development server", async ({ page }) => {
  const server = await createServer({ root: project, logLevel: "error", server: { host: "127.0.0.1", port: 0 } });
  await server.listen();
  await expectToRun(page, server.resolvedUrls?.local[0]).finally(() => server.close());
});

test("it runs in a site that Vite has built", async ({ page }) => {
  const config = { root: project, base: "/sub/", logLevel: "error" } as const;
  await build(config);
  const server = await preview({ ...config, preview: { host: "127.0.0.1", port: 0 } });
  await expectToRun(page, server.resolvedUrls?.local[0]).finally(() => server.close());
});

test("a build without Rust says where to get it", () => {
  const built = spawnSync(process.execPath, [join(SOURCE, "scripts/build.js")], { env: { PATH: project } });
  expect([built.status, `${built.stderr}`]).toEqual([1, expect.stringContaining("https://rustup.rs")]);
});
