// What the first download lacks: the larger boards' searches and networks, and all else in scripts/late-code.txt.

import { compile, type Exports, HOST_IMPORTS, loadFailure, restoreNetworks } from "../module.js";
import { downloadNow } from "../platform.js";

export class Rest {
  readonly #address: string;
  readonly #build: string;
  #wasPrefetched = false;
  #module: WebAssembly.Module | undefined;
  #functions: WebAssembly.Exports | undefined;

  constructor(address: string, first: WebAssembly.Module) {
    this.#address = address;
    this.#build = buildOf(first);
  }

  /** A failure here is no error, as `call` tries again. */
  prefetch(): void {
    if (this.#module || this.#wasPrefetched) return;
    this.#wasPrefetched = true;
    compile(this.#address).then(
      (module) => (this.#module ??= module),
      () => {},
    );
  }

  call(first: Exports, name: string, args: unknown[]): unknown {
    this.#functions ??= this.#join(first);
    return (this.#functions[name] as (...args: unknown[]) => unknown)(...args);
  }

  /** A call from WebAssembly cannot wait, so the Worker blocks if the file has not arrived. */
  #join(first: Exports): WebAssembly.Exports {
    try {
      this.#module ??= new WebAssembly.Module(downloadNow(this.#address));
      if (buildOf(this.#module) !== this.#build) throw new Error("it belongs to another version");
      const { exports } = new WebAssembly.Instance(this.#module, { ...HOST_IMPORTS, first });
      restoreNetworks(this.#module, first.memory);
      return exports;
    } catch (cause) {
      throw loadFailure(this.#address, cause);
    }
  }
}

function buildOf(module: WebAssembly.Module): string {
  return new Uint8Array(WebAssembly.Module.customSections(module, "build")[0] ?? new ArrayBuffer(0)).join();
}
