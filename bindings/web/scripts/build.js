// Builds the engine's package into dist/: the module, the networks and tables, the Worker, and the typed API.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { TARGET, whatIsMissing } from "./prerequisites.js";
import "./version.js";

const NETWORKS = "../../src/engine/eval/nnue";
const TABLES = "../../src/tablebase/built_in.bin";
/** The imports in which a search can be suspended. */
const [HOST, PAUSES] = ["../src/host.ts", ["pause", "awaitFile"]];
/** The only export under which that happens. */
const ENTRY = "runJob";
/** What rust/glue puts before the name of each function that is never on the way from the one to the others. */
const NEVER_SUSPENDED = "never-suspended:";

/** @param {string} message @returns {never} */
function fail(message) {
  console.error(`\npentachess: ${message}\n`);
  process.exit(1);
}

/** @param {string} program @param {string[]} args @param {import("node:child_process").SpawnOptions} [options] */
async function run(program, args, options) {
  const [status] = await once(spawn(program, args, { stdio: "inherit", ...options }), "exit");
  if (status !== 0) fail(`${program} ${args[0]} failed; its output is above.`);
}

/** @param {string[]} args */
function cargo(...args) {
  // Flags from the environment are meant for this machine, and would replace those in rust/.cargo/config.toml.
  const env = { ...process.env, RUSTFLAGS: undefined, CARGO_ENCODED_RUSTFLAGS: undefined, CARGO_TARGET_DIR: "target" };
  return run("cargo", [...args, "--locked"], { cwd: "rust", env });
}

async function compileRust() {
  // Side by side, as most of the module's build has work for only one core.
  await Promise.all([cargo("build", "--profile", "web", "--target", TARGET), cargo("build", "--package", "glue")]);
  rmSync("build", { recursive: true, force: true });
  await run("rust/target/debug/glue", [
    `rust/target/${TARGET}/web/pentachess_web.wasm`,
    "build",
    NEVER_SUSPENDED,
    ENTRY,
    HOST,
    ...PAUSES,
  ]);
}

/** Runs the module to ask it for the unions of the core's names. */
async function declareNames() {
  const { build } = await import("rolldown");
  const { output } = await build({ input: "scripts/names.ts", write: false });
  const names = await import(`data:text/javascript,${encodeURIComponent(output[0].code)}`);
  return names.askModule(readFileSync("build/core_bg.wasm"));
}

/** wasm-bindgen declares the module's functions and the types of rust/src/types.rs in one file. Users get the types. */
async function writeDeclarations() {
  const declarations = readFileSync("build/core.d.ts", "utf8");
  const types = declarations.match(/^(\/\*\*\n( \*.*\n)+)?export (type .*|interface .*\n( .*\n)*})$/gm) ?? [];
  const parts = ["// Generated from rust/src/types.rs by the build.\n", await declareNames(), types.join("\n\n")];
  writeFileSync("src/types.ts", `${parts.join("\n")}\n`);
  // src/module.ts instantiates the module in place of core.js.
  const functions = [...(declarations.match(/^export (function .*|class .*\n( .*\n)*})$/gm) ?? [])];
  functions.push("export function __wbg_set_wasm(exports: object): void;");
  writeFileSync("build/core_bg.d.ts", functions.join("\n"));
}

/** Lets a search be suspended inside PAUSES, by rewriting every function that may be on the way to them. */
async function makeSuspendable() {
  await run(process.execPath, [
    "node_modules/binaryen/bin/wasm-opt",
    "build/core_bg.wasm",
    // The compiler often adds a constant to an address in a step of its own, which slows the network's loops.
    "--low-memory-unused",
    "--optimize-added-constants",
    "--asyncify",
    `--pass-arg=asyncify-imports@${PAUSES.map((name) => `${HOST}.${name}`).join(",")}`,
    `--pass-arg=asyncify-removelist@${NEVER_SUSPENDED}*`,
    // These apply only to the rewritten functions.
    "--optimize-level=2",
    "--shrink-level=1",
    // Copies of one generic function end up side by side, where gzip finds what they share.
    "--reorder-functions-by-name",
    ...(process.env.NAMES ? ["--debuginfo"] : []),
    "--output=dist/pentachess.wasm",
  ]);
}

/**
 * Most weights fit in a signed byte. With all the low bytes first, and then what each weight has beyond that, which is
 * mostly zero, gzip packs a network a fifth smaller. src/worker/data.ts undoes it.
 * @param {Uint8Array} network
 */
function splitWeights(network) {
  const low = network.filter((_, at) => at % 2 === 0);
  const high = network.filter((_, at) => at % 2 === 1).map((byte, at) => byte + ((low[at] ?? 0) >> 7));
  return Buffer.concat([low, high]);
}

/** Gzips the networks and the tables, and returns the checksum of each, which is how the Worker knows its own. */
function packData() {
  const files = new Map([["pentachess.tables", readFileSync(TABLES)]]);
  for (const name of readdirSync(NETWORKS).filter((file) => file.endsWith(".pcnn"))) {
    files.set(`pentachess-${basename(name, ".pcnn")}.network`, splitWeights(readFileSync(join(NETWORKS, name))));
  }
  const checksums = Array.from(files, ([name, bytes]) => {
    const packed = gzipSync(bytes, { level: 9 });
    writeFileSync(join("dist", name), packed);
    return [name, packed.subarray(-8).join()];
  });
  return Object.fromEntries(checksums);
}

/** @param {Record<string, string>} checksums */
async function bundle(checksums) {
  const { build } = await import("rolldown");
  const transform = { define: { CHECKSUMS: JSON.stringify(checksums) } };
  // A classic script, as `new Worker("pentachess.js")` asks for one.
  const worker = { file: "dist/pentachess.js", format: /** @type {const} */ ("iife"), minify: true };
  await build({ input: "src/worker/main.ts", transform, output: worker });
  await build({ input: "src/index.ts", output: { file: "dist/api.js" } });
  await run(process.execPath, ["node_modules/typescript/bin/tsc", "--project", "tsconfig.types.json"]);
}

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const missing = whatIsMissing();
if (missing) fail(missing);

await compileRust();
await writeDeclarations();
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
await Promise.all([makeSuspendable(), bundle(packData())]);
