// Loading the WebAssembly module, and reading its answers.

import * as glue from "../build/core_bg.js";
import * as host from "./host.js";
import { download, loadFailure, type Source } from "./platform.js";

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

export async function compile(source: Source): Promise<WebAssembly.Module> {
  try {
    // Compiling the stream would need the right content type from the server.
    return await WebAssembly.compile(await download(source));
  } catch (cause) {
    throw new Error(loadFailure("the engine", source, cause), { cause });
  }
}

export async function start(module: WebAssembly.Module): Promise<Exports> {
  const imports = { "./core_bg.js": glue, "../src/host.ts": host };
  const exports = (await WebAssembly.instantiate(module, imports)).exports as Exports;
  glue.__wbg_set_wasm(exports);
  exports.__wbindgen_start();
  glue.setUp(Math.random());
  return exports;
}

export function valueOf<Value>(json: string): Value {
  const reply: Reply<Value> = JSON.parse(json);
  if ("error" in reply) throw new Error(reply.error);
  return reply.value;
}
