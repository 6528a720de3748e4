// What the typed API and its Worker say to each other. A GUI's messages are strings and `Definitions` instead.

import type { Reply } from "./module.js";
import type { Source } from "./platform.js";

/** The first message of an owner that knows where the files are. It may have compiled the module already. */
export interface Files {
  kind: "files";
  sources: Record<string, Source>;
  module?: WebAssembly.Module;
}

/** In place of the file that `VariantPath` would name: its text or its bytes. */
export interface Definitions {
  variants: unknown;
}

/** Games, limits and settings are in JSON. Only `tableMoves`, `ping` and `stop` may come while another is unanswered. */
export type Call =
  | { kind: "configure"; settings: string[] }
  | { kind: "newGame" | "ping" }
  | { kind: "search" | "review"; game: string; limits: string }
  | { kind: "tableMoves"; game: string };

export type Request = (Call & { id: number }) | { kind: "stop" };

export type Response = { id: number } & ({ item: unknown } | Reply<unknown>);
