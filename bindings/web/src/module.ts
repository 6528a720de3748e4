// Loading the WebAssembly module, and reading its answers.

import * as glue from "../build/core_bg.js";
import * as host from "./host.js";
import { download, messageOf } from "./platform.js";

/** With what Binaryen's Asyncify adds: a call can be unwound into a buffer, and later rewound from it. */
export type Exports = WebAssembly.ModuleImports & {
  memory: WebAssembly.Memory;
  __wbindgen_start(): void;
  asyncify_start_unwind(buffer: number): void;
  asyncify_stop_unwind(): void;
  asyncify_start_rewind(buffer: number): void;
  asyncify_stop_rewind(): void;
};

export type Reply<Value> = { value: Value } | { error: string };

/** Calls a function that the first download lacks. */
export type LateCall = (name: string, args: unknown[]) => unknown;

/** What every part of the module imports. */
export const HOST_IMPORTS: WebAssembly.Imports = { "./core_bg.js": glue, "../src/host.ts": host };

export function loadFailure(address: string, cause: unknown): Error {
  return new Error(`the engine could not be loaded from ${address}: ${messageOf(cause)}`, { cause });
}

export async function compile(address: string): Promise<WebAssembly.Module> {
  try {
    // Compiling the stream would need the right content type from the server.
    return await WebAssembly.compile(await (await download(address)).arrayBuffer());
  } catch (cause) {
    throw loadFailure(address, cause);
  }
}

export async function start(module: WebAssembly.Module, callLate: LateCall): Promise<Exports> {
  const late = WebAssembly.Module.imports(module).filter((wanted) => wanted.module === "rest");
  const rest = Object.fromEntries(late.map(({ name }) => [name, (...args: unknown[]) => callLate(name, args)]));
  const exports = (await WebAssembly.instantiate(module, { ...HOST_IMPORTS, rest })).exports as Exports;
  restoreNetworks(module, exports.memory);
  glue.__wbg_set_wasm(exports);
  exports.__wbindgen_start();
  glue.setUp(Math.random());
  return exports;
}

/** Undoes what rust/glue/src/networks.rs did to make the download smaller. */
export function restoreNetworks(module: WebAssembly.Module, memory: WebAssembly.Memory): void {
  for (const section of WebAssembly.Module.customSections(module, "network")) {
    const [address = 0, count = 0] = new Uint32Array(section);
    const planes = new Int8Array(memory.buffer, address, 2 * count).slice();
    const weights = new DataView(memory.buffer, address);
    for (let at = 0; at < count; at++) weights.setInt16(2 * at, planes[at]! + 256 * planes[count + at]!, true);
  }
}

export function valueOf<Value>(json: string): Value {
  const reply: Reply<Value> = JSON.parse(json);
  if ("error" in reply) throw new Error(reply.error);
  return reply.value;
}
