// Starting the Worker, in a browser or in Node.

import { isNode, type Port } from "./platform.js";

export interface WorkerPort<In, Out> extends Port<In, Out> {
  onFailure(fail: (cause: Error) => void): void;
  /** In Node, an idle Worker must not keep the process running. */
  setBusy(isBusy: boolean): void;
}

/** Bundlers find the script only if it is named exactly like this. */
export function newBrowserWorker(): Worker {
  return new Worker(new URL("./pentachess.js", import.meta.url));
}

export function startWorker<In, Out>(): WorkerPort<In, Out> {
  if (isNode) {
    const script = "./pentachess.js";
    const { Worker } = process.getBuiltinModule("node:worker_threads");
    // The owner's flags, such as --input-type, need not suit this script.
    const worker = new Worker(new URL(script, import.meta.url), { execArgv: [] });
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
