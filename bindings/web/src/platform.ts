// What differs between a browser and Node. Node's modules are asked for by a call, which bundlers leave alone.

/** One end of the line between a Worker and its owner. */
export interface Port<In, Out> {
  post(message: Out): void;
  listen(receive: (message: In) => void): void;
  close(): void;
}

// A page in Electron has both, and a bundler may supply a `process` of its own.
export const isNode = typeof Worker === "undefined" && typeof globalThis.process?.getBuiltinModule === "function";

export async function download(address: string): Promise<Response> {
  if (isNode) {
    return new Response(await process.getBuiltinModule("node:fs/promises").readFile(new URL(address)));
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server answers ${response.status}`);
  return response;
}

/** The same without waiting for a turn, which browsers allow only in a Worker. */
export function downloadNow(address: string): BufferSource {
  if (isNode) return process.getBuiltinModule("node:fs").readFileSync(new URL(address));
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`the server answers ${request.status}`);
  return request.response;
}

export function messageOf(cause: unknown): string {
  return cause instanceof Error ? cause.message : String(cause);
}

/** Resolves once the messages that have arrived are handled. A timer would be slowed down to 4 ms or more. */
export function nextTurn(): Promise<void> {
  return new Promise((resolve) => {
    if (isNode) {
      setImmediate(resolve);
    } else {
      const { port1, port2 } = new MessageChannel();
      port1.addEventListener("message", () => resolve(port1.close()));
      port1.start();
      port2.postMessage(null);
    }
  });
}

/** Inside a Worker: the address of its script. */
export function workerAddress(): string {
  return isNode ? process.getBuiltinModule("node:url").pathToFileURL(process.argv[1] ?? "").href : location.href;
}

/** Inside a Worker: the line to its owner. */
export function portToOwner<In, Out>(): Port<In, Out> {
  const parent = isNode ? process.getBuiltinModule("node:worker_threads").parentPort : null;
  const port = parent ?? (globalThis as unknown as MessagePort);
  return {
    post: (message) => port.postMessage(message),
    listen: (receive) => port.addEventListener("message", (event) => receive((event as MessageEvent<In>).data)),
    close: () => port.close(),
  };
}
