// What the typed API and its Worker say to each other. A GUI's messages are strings instead.

import type { Reply } from "./module.js";

/** The first message of an owner that knows where a bundler has put the files. */
export interface Files {
  kind: "files";
  module: WebAssembly.Module | string;
  rest: string;
  tables: string;
}

/** Games, limits and settings are in JSON. Only `tableMoves`, `ping` and `stop` may come while another is unanswered. */
export type Call =
  | { kind: "configure"; settings: string[] }
  | { kind: "newGame" | "ping" }
  | { kind: "search" | "review"; game: string; limits: string; isTimed: boolean }
  | { kind: "tableMoves"; game: string };

export type Request = (Call & { id: number }) | { kind: "stop" };

export type Response = { id: number } & ({ item: unknown } | Reply<unknown>);
