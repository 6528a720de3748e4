// Builds the engine's package into dist/: the module, the tables, the Worker, and the typed API.

import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { TARGET, whatIsMissing } from "./prerequisites.js";

const NETWORKS = fileURLToPath(new URL("../../../src/engine/eval/nnue/", import.meta.url));
const FIRST_NETWORK = "5x5.pcnn";
/** The imports in which a search can be suspended. */
const PAUSES = ["../src/host.ts.pause", "../src/host.ts.awaitTables"];

/** @param {string} message @returns {never} */
function fail(message) {
  console.error(`\npentachess: ${message}\n`);
  process.exit(1);
}

/**
 * Returns the standard error, if `options` pipe it.
 * @param {string} program @param {string[]} args @param {import("node:child_process").SpawnSyncOptions} [options]
 */
function run(program, args, options) {
  const { status, error, stderr } = spawnSync(program, args, { stdio: "inherit", ...options });
  const kept = String(stderr ?? "");
  if (status !== 0) fail(`${program} ${args[0]} failed: ${error?.message ?? (kept || "its output is above.")}`);
  return kept;
}

/** @param {string[]} args */
function cargo(...args) {
  // Flags from the environment are meant for this machine, and would replace those in rust/.cargo/config.toml.
  const env = { ...process.env, RUSTFLAGS: undefined, CARGO_ENCODED_RUSTFLAGS: undefined, CARGO_TARGET_DIR: "target" };
  run("cargo", ["--locked", ...args], { cwd: "rust", env });
}

function compileRust() {
  cargo("build", "--profile", "web", "--target", TARGET);
  cargo("run", "--package", "glue", "bind", `target/${TARGET}/web/pentachess_web.wasm`, "../build");
  // src/module.ts instantiates the module in place of core.js.
  const setter = "export function __wbg_set_wasm(exports: object): void;";
  writeFileSync("build/core_bg.d.ts", readFileSync("build/core.d.ts", "utf8") + setter);
}

/** Lets a search be suspended inside PAUSES, by rewriting every function that may be on the way to them. */
function makeSuspendable() {
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(readFileSync("build/core_bg.wasm")));
  const lost = PAUSES.find((pause) => !imports.some(({ module, name }) => `${module}.${name}` === pause));
  if (lost) fail(`the module does not import ${lost}.`);
  const cannotPause = readFileSync("scripts/cannot-pause.txt", "utf8").match(/^[^#\s].*$/gm) ?? [];
  const args = [
    "node_modules/binaryen/bin/wasm-opt",
    "build/core_bg.wasm",
    // The compiler often adds a constant to an address in a step of its own, which slows the network's loops.
    "--low-memory-unused",
    "--optimize-added-constants",
    "--asyncify",
    `--pass-arg=asyncify-imports@${PAUSES.join(",")}`,
    `--pass-arg=asyncify-removelist@${cannotPause.join(",")}`,
    // Only the rewritten functions are optimised: inlining would hide the late ones from the split.
    "--optimize-level=2",
    "--shrink-level=1",
    "--debuginfo",
    "--output=build/suspendable.wasm",
  ];
  const warnings = run(process.execPath, args, { stdio: ["ignore", "inherit", "pipe"] });
  // Only our own names must be found, as those of the standard library change with the compiler.
  const gone = warnings.match(/^.*removelist.*pentachess.*$/gm);
  if (gone) fail(`scripts/cannot-pause.txt is out of date.\n${gone.join("\n")}`);
}

/** Moves all that a first move on 5x5 does not need, with every other network, to pentachess-rest.wasm. */
function split() {
  const others = readdirSync(NETWORKS).filter((name) => name.endsWith(".pcnn") && name !== FIRST_NETWORK);
  const networks = [FIRST_NETWORK, ...others].map((name) => NETWORKS + name);
  const files = ["../build/suspendable.wasm", "../dist", "../scripts/late-code.txt", ...networks];
  cargo("run", "--package", "glue", "split", ...files);
}

/** @param {number} tableBytes */
async function bundle(tableBytes) {
  const { build } = await import("rolldown");
  const transform = { define: { TABLE_BYTES: String(tableBytes) } };
  // A classic script, as `new Worker("pentachess.js")` asks for one.
  const worker = { file: "dist/pentachess.js", format: /** @type {const} */ ("iife"), minify: true };
  await build({ input: "src/worker/main.ts", transform, output: worker });
  await build({ input: "src/index.ts", output: { file: "dist/api.js" } });
  run(process.execPath, ["node_modules/typescript/bin/tsc", "--project", "tsconfig.types.json"]);
}

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const missing = whatIsMissing();
if (missing) fail(missing);

compileRust();
makeSuspendable();
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
split();
const tables = readFileSync("../../src/tablebase/built_in.bin");
writeFileSync("dist/pentachess.tables", gzipSync(tables, { level: 9 }));
await bundle(tables.length);
