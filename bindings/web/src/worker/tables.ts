// The built-in endgame tables, which are fetched when a search first reaches them, or else after the first move.

import { download, messageOf } from "../platform.js";

/** The length of the tables that the module was built with. */
declare const TABLE_BYTES: number;

/** After so long a download counts as failed, so that no search waits for ever. It may still arrive. */
const PATIENCE_MS = 20_000;

export class Tables {
  bytes: Uint8Array | undefined;
  /** Why the last download failed. */
  problem: string | undefined;
  timesAsked = 0;
  #download: Promise<void> | undefined;
  #isDownloading = false;
  readonly #address: string;

  constructor(address: string) {
    this.#address = address;
  }

  /** Resolves when `bytes` or `problem` is set. */
  fetch(): Promise<void> {
    this.timesAsked += 1;
    this.#download ??= new Promise((resolve) => {
      const giveUp = (cause: unknown) => {
        this.problem = `the endgame tables could not be loaded from ${this.#address}: ${messageOf(cause)}`;
        resolve();
      };
      const timer = setTimeout(giveUp, PATIENCE_MS, "it takes too long");
      this.#isDownloading = true;
      this.#read()
        .then(resolve, giveUp)
        .finally(() => {
          this.#isDownloading = false;
          clearTimeout(timer);
        });
    });
    return this.#download;
  }

  /** Lets the next `fetch` try again if the last one failed. */
  allowRetry(): void {
    if (!this.bytes && !this.#isDownloading) this.#download = this.problem = undefined;
  }

  async #read(): Promise<void> {
    // The file is gzipped by the build, as few servers would compress it.
    const unpacked = (await download(this.#address)).body?.pipeThrough(new DecompressionStream("gzip"));
    const bytes = new Uint8Array(await new Response(unpacked).arrayBuffer());
    if (bytes.length !== TABLE_BYTES) throw new Error("they belong to another version");
    this.bytes = bytes;
    this.problem = undefined;
  }
}
