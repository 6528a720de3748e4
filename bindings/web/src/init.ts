// Loading the rules on the caller's own thread.

import * as core from "../build/core_bg.js";
import { sourceOf } from "./files.js";
import { compile, start } from "./module.js";

let loading: Promise<WebAssembly.Module> | undefined;
let isLoaded = false;

/** @internal */
export function loadModule(): Promise<WebAssembly.Module> {
  loading ??= (async () => {
    const module = await compile(sourceOf("pentachess.wasm"));
    await start(module);
    isLoaded = true;
    return module;
  })().catch((cause: unknown) => {
    loading = undefined;
    throw cause;
  });
  return loading;
}

/** Loads the rules. Await it once before all else; if it fails, it can be tried again. */
export async function init(): Promise<void> {
  await loadModule();
}

/** @internal */
export function rules(): typeof core {
  if (!isLoaded) throw new Error("pentachess is not loaded yet: await init() first");
  return core;
}
