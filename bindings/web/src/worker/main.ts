// `pentachess.js`. It loads the engine at the first message, and handles messages in the order they came.

import { explainTrap } from "../host.js";
import type { Definitions, Files, Request } from "../messages.js";
import { compile, start } from "../module.js";
import { messageOf, portToOwner, workerAddress } from "../platform.js";
import { DataFiles } from "./data.js";
import { serveTyped } from "./typed.js";
import { serveUci } from "./uci.js";

type Message = string | Definitions | Files | Request;

const port = portToOwner<Message, unknown>();
let loading: ReturnType<typeof load> | undefined;
let speaksUci = false;
let hasFailed = false;

const isDefinitions = (message: Message): message is Definitions => "variants" in Object(message);

async function load(files: Files | undefined) {
  const sourceOf = (name: string) => files?.sources[name] ?? new URL(name, workerAddress()).href;
  const data = new DataFiles(sourceOf);
  const variant = new URL(workerAddress()).searchParams.get("variant");
  // The first move will probably need it, so it comes beside the module.
  if (!variant) void data.network(55).fetch();
  const exports = await start(files?.module ?? (await compile(sourceOf("pentachess.wasm"))));
  let uci: ReturnType<typeof serveUci> | undefined;
  let typed: ReturnType<typeof serveTyped> | undefined;
  return (message: Message) => {
    if (!speaksUci) return (typed ??= serveTyped(exports, data, port))(message as Request);
    return (uci ??= serveUci(exports, data, port, variant))(isDefinitions(message) ? message : String(message));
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
  const files = (message as Files | null)?.kind === "files" ? (message as Files) : undefined;
  speaksUci ||= typeof message === "string" || isDefinitions(message);
  loading ??= load(files);
  // Caught at once, so that the first fault is the one reported, and not what it causes in other messages.
  if (!files) loading.then((handle) => hasFailed || void handle(message).catch(fail), fail);
});
