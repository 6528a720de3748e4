// What differs between a browser and Node. Node's modules are asked for by a call, which bundlers leave alone.

/** One end of the line between a Worker and its owner. */
export interface Port<In, Out> {
  post(message: Out): void;
  listen(receive: (message: In) => void): void;
  close(): void;
}

// A page in Electron has both, and a bundler may supply a `process` of its own.
export const isNode = typeof Worker === "undefined" && typeof globalThis.process?.getBuiltinModule === "function";

/** A file's address, or its content. */
export type Source = string | Uint8Array<ArrayBuffer>;

/** An address as the page, or Node's working folder, means it. */
export function absolute(address: string | URL): string {
  const base = isNode ? process.getBuiltinModule("node:url").pathToFileURL("./") : location.href;
  return new URL(address, globalThis.document?.baseURI ?? base).href;
}

/** After so long without a byte a download has failed, so that nothing waits for ever. */
const STALL_SECONDS = 20;

export async function download(source: Source): Promise<Uint8Array<ArrayBuffer>> {
  if (typeof source !== "string") return source;
  if (isNode && source.startsWith("file:"))
    return process.getBuiltinModule("node:fs/promises").readFile(new URL(source));
  const stall = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const watch = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stall.abort(), STALL_SECONDS * 1000);
  };
  const watched = new TransformStream({
    transform(chunk, output) {
      watch();
      output.enqueue(chunk);
    },
  });
  try {
    watch();
    const response = await fetch(source, { signal: stall.signal });
    if (!response.ok) throw new Error(`the server answers ${response.status}`);
    return await pipe(response, watched);
  } catch (cause) {
    throw stall.signal.aborted ? new Error(`nothing has arrived for ${STALL_SECONDS} seconds`) : cause;
  } finally {
    clearTimeout(timer);
  }
}

export async function pipe(response: Response, transform: ReadableWritablePair): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await new Response(response.body?.pipeThrough(transform)).arrayBuffer());
}

export function loadFailure(what: string, source: Source, cause: unknown): string {
  return `${what} could not be loaded from ${typeof source === "string" ? source : "memory"}: ${messageOf(cause)}`;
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
