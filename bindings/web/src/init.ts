// Loading the rules on the caller's own thread.

import * as core from "../build/core_bg.js";
import type { Files } from "./messages.js";
import { compile, start } from "./module.js";

let loading: Promise<WebAssembly.Module> | undefined;
let isLoaded = false;

// Bundlers copy the files that are named exactly like this.
const MODULE = new URL("./pentachess-api.wasm", import.meta.url).href;
const REST = new URL("./pentachess-rest.wasm", import.meta.url).href;
const TABLES = new URL("./pentachess.tables", import.meta.url).href;

/** @internal */
export function files(module: Files["module"]): Files {
  return { kind: "files", module, rest: REST, tables: TABLES };
}

export function loadModule(): Promise<WebAssembly.Module> {
  loading ??= (async () => {
    try {
      const module = await compile(MODULE);
      await start(module, (name) => {
        throw new Error(`the rules need function ${name}, which late-code.txt has left out`);
      });
      isLoaded = true;
      return module;
    } catch (cause) {
      loading = undefined;
      throw cause;
    }
  })();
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
