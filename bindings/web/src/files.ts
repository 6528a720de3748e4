// Where the engine's files are: beside this script, unless the caller has given them.

import { checkObject, toBytes } from "./arguments.js";
import { absolute, download, type Source } from "./platform.js";

// Bundlers copy the files that are named exactly like this. A page that gives every file may have no address at all.
const BESIDE = {
  "pentachess.wasm": () => new URL("./pentachess.wasm", import.meta.url),
  "pentachess.tables": () => new URL("./pentachess.tables", import.meta.url),
  "pentachess-4x5.network": () => new URL("./pentachess-4x5.network", import.meta.url),
  "pentachess-5x5.network": () => new URL("./pentachess-5x5.network", import.meta.url),
  "pentachess-5x6.network": () => new URL("./pentachess-5x6.network", import.meta.url),
  "pentachess-6x6.network": () => new URL("./pentachess-6x6.network", import.meta.url),
  "pentachess-8x8.network": () => new URL("./pentachess-8x8.network", import.meta.url),
};
const SCRIPT = "pentachess.js";

type LoadedFile = keyof typeof BESIDE;

/** Files of `dist/` by name. Each is an address, which may be a `blob:` or `data:` URL, or the file's content. */
export type EngineFiles = Partial<Record<LoadedFile | typeof SCRIPT, string | URL | Blob | ArrayBuffer | Uint8Array>>;

const given = new Map<string, Source>();

/** What is in memory is read here, as the Worker of a page opened from disk may not be allowed its `blob:` URLs. */
async function toSource(name: string, file: unknown): Promise<Source> {
  if (file instanceof Blob) return new Uint8Array(await file.arrayBuffer());
  if (typeof file !== "string" && !(file instanceof URL)) return toBytes(name, file);
  if (!/^(blob|data):/i.test(String(file))) return absolute(file);
  return download(String(file));
}

/** Has these files used in place of those beside this script. Await it before `init`. */
export async function provideFiles(files: EngineFiles): Promise<void> {
  const names = [SCRIPT, ...Object.keys(BESIDE)];
  const reading = Object.entries(checkObject("files", files)).map(async ([name, file]) => {
    if (!names.includes(name)) throw new TypeError(`'${name}' is none of the engine's files: ${names.join(", ")}`);
    return [name, await toSource(name, file)] as const;
  });
  for (const [name, source] of await Promise.all(reading)) given.set(name, source);
}

/** @internal */
export function givenScript(): Source | undefined {
  return given.get(SCRIPT);
}

/** @internal */
export function sourceOf(name: LoadedFile): Source {
  return given.get(name) ?? BESIDE[name]().href;
}

/** @internal */
export function allSources(): Record<string, Source> {
  return Object.fromEntries(Object.keys(BESIDE).map((name) => [name, sourceOf(name as LoadedFile)]));
}
