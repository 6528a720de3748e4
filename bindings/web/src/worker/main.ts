// `pentachess.js`. It loads the engine at the first message, and handles messages in the order they came.

import { explainTrap } from "../host.js";
import type { Files, Request } from "../messages.js";
import { compile, type Exports, start } from "../module.js";
import { messageOf, portToOwner, workerAddress } from "../platform.js";
import { Rest } from "./rest.js";
import { Tables } from "./tables.js";
import { serveTyped } from "./typed.js";
import { serveUci } from "./uci.js";

type Message = string | Files | Request;

const port = portToOwner<Message, unknown>();
let loading: ReturnType<typeof load> | undefined;
let speaksUci = false;
let hasFailed = false;

function beside(name: string): string {
  return new URL(name, workerAddress()).href;
}

async function load(files: Files | undefined) {
  const module = files?.module ?? beside("pentachess.wasm");
  const compiled = typeof module === "string" ? await compile(module) : module;
  const rest = new Rest(files?.rest ?? beside("pentachess-rest.wasm"), compiled);
  const exports: Exports = await start(compiled, (name, args) => rest.call(exports, name, args));
  const tables = new Tables(files?.tables ?? beside("pentachess.tables"));
  let uci: ReturnType<typeof serveUci> | undefined;
  let typed: ReturnType<typeof serveTyped> | undefined;
  return (message: Message) => {
    if (speaksUci) return (uci ??= serveUci({ exports, rest, tables }, port))(String(message));
    return (typed ??= serveTyped({ exports, rest, tables }, port))(message as Request);
  };
}

/** A rejected promise would not reach the owner's `onerror`. */
function fail(trap: unknown): void {
  if (hasFailed) return;
  hasFailed = true;
  const cause = explainTrap(trap);
  if (speaksUci) port.post(`info string ERROR: ${messageOf(cause).replaceAll("\n", " ")}`);
  setTimeout(() => {
    throw cause;
  });
}

port.listen((message) => {
  const files = typeof message === "object" && message?.kind === "files" ? message : undefined;
  speaksUci ||= typeof message === "string";
  loading ??= load(files);
  // Caught at once, so that the first fault is the one reported, and not what it causes in other messages.
  if (!files) loading.then((handle) => hasFailed || void handle(message).catch(fail), fail);
});
