// Starting the Worker, in a browser or in Node.

import { givenScript } from "./files.js";
import { isNode, type Port } from "./platform.js";

export interface WorkerPort<In, Out> extends Port<In, Out> {
  onFailure(fail: (cause: Error) => void): void;
  /** In Node, an idle Worker must not keep the process running. */
  setBusy(isBusy: boolean): void;
}

/** The address of each script that was given as bytes. A Worker may read it at any time, so it is never revoked. */
const addresses = new WeakMap<Uint8Array, string>();

export function newBrowserWorker(): Worker {
  const script = givenScript();
  // Bundlers find the script only if it is named exactly like this.
  if (script === undefined) return new Worker(new URL("./pentachess.js", import.meta.url));
  if (typeof script === "string") return new Worker(script);
  const address = addresses.get(script) ?? URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  addresses.set(script, address);
  return new Worker(address);
}

function newNodeWorker() {
  const script = givenScript() ?? "./pentachess.js";
  const { Worker } = process.getBuiltinModule("node:worker_threads");
  // The owner's flags, such as --input-type, need not suit this script.
  if (typeof script === "string") return new Worker(new URL(script, import.meta.url), { execArgv: [] });
  return new Worker(new TextDecoder().decode(script), { execArgv: [], eval: true });
}

export function startWorker<In, Out>(): WorkerPort<In, Out> {
  if (isNode) {
    const worker = newNodeWorker();
    return {
      post: (message) => worker.postMessage(message),
      listen: (receive) => worker.on("message", receive),
      close: () => void worker.terminate(),
      onFailure: (fail) => worker.on("error", fail),
      setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
    };
  }
  const worker = newBrowserWorker();
  return {
    post: (message) => worker.postMessage(message),
    listen: (receive) => worker.addEventListener("message", (event) => receive(event.data)),
    close: () => worker.terminate(),
    onFailure: (fail) =>
      worker.addEventListener("error", (event) => {
        event.preventDefault();
        fail(new Error(event.message || "its script could not be loaded"));
      }),
    setBusy: () => {},
  };
}
