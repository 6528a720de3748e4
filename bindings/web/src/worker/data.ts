// The networks and the endgame tables, which are files of their own so that a first move needs only one of them.

import { download, loadFailure, pipe, type Source } from "../platform.js";

/** The last eight bytes of each file that the module was built with, which in gzip are its checksum and its length. */
declare const CHECKSUMS: Record<string, string>;

/** Undoes `splitWeights` of scripts/build.js. */
function joinWeights(planes: Uint8Array): Uint8Array {
  const count = Math.ceil(planes.length / 2);
  return planes.map((_, at) => {
    const low = planes[at >> 1]!;
    return at % 2 === 0 ? low : planes[count + (at >> 1)]! - (low >> 7);
  });
}

export class DataFile {
  /** Such as "the endgame tables". */
  readonly title: string;
  bytes: Uint8Array | undefined;
  /** Why the last download failed. */
  problem: string | undefined;
  readonly #name: string;
  readonly #source: Source;
  #download: Promise<void> | undefined;

  constructor(title: string, name: string, source: Source) {
    [this.title, this.#name, this.#source] = [title, name, source];
  }

  /** Resolves when `bytes` or `problem` is set. After a failure it tries again. */
  fetch(): Promise<void> {
    this.#download ??= this.#read().catch((cause: unknown) => {
      this.problem = loadFailure(this.title, this.#source, cause);
      this.#download = undefined;
    });
    return this.#download;
  }

  async #read(): Promise<void> {
    // The build gzips these files, as few servers would compress them.
    const packed = await download(this.#source);
    const isOurs = packed.subarray(-8).join() === CHECKSUMS[this.#name];
    if (!isOurs) throw new Error("the file is damaged, or belongs to another version");
    const bytes = await pipe(new Response(packed), new DecompressionStream("gzip"));
    this.bytes = this.#name.endsWith(".network") ? joinWeights(bytes) : bytes;
    this.problem = undefined;
  }
}

export class DataFiles {
  readonly tables: DataFile;
  readonly #networks = new Map<number, DataFile>();
  readonly #sourceOf: (name: string) => Source;

  constructor(sourceOf: (name: string) => Source) {
    this.#sourceOf = sourceOf;
    this.tables = new DataFile("the endgame tables", "pentachess.tables", sourceOf("pentachess.tables"));
  }

  /** A network by the files and the ranks of its board, as two digits. */
  network(number: number): DataFile {
    const shape = `${Math.floor(number / 10)}x${number % 10}`;
    const name = `pentachess-${shape}.network`;
    const file = this.#networks.get(number) ?? new DataFile(`the ${shape} network`, name, this.#sourceOf(name));
    this.#networks.set(number, file);
    return file;
  }

  /** What to tell the user when the engine must do without a file. */
  consequenceOf(file: DataFile): string {
    const instead = file === this.tables ? "" : ", and uses its hand-written evaluation, which is much weaker";
    return `the engine goes on without ${file.title} for now${instead}`;
  }

  /** A file by the number that `rust/src/host.rs` gives it. */
  numbered(file: number): DataFile {
    return file === 0 ? this.tables : this.network(file);
  }
}
