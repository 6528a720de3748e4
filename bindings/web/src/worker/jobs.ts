// Runs searches on the Worker's one thread. It suspends them every few milliseconds to let messages in, and while they
// wait for a file.

import { reserve, runJob } from "../../build/core_bg.js";
import { type Scheduler, setScheduler } from "../host.js";
import type { Exports } from "../module.js";
import { nextTurn } from "../platform.js";
import type { DataFile, DataFiles } from "./data.js";

/** The longest that a message waits. */
const SLICE_MS = 8;
/** Room for the local variables of the deepest search, several times over. */
const BUFFER_WORDS = 1 << 18;
/** The longest that a search with a time limit waits for its network. */
const TIMED_PATIENCE_MS = 2000;

/** How long a search with these limits may wait for its network. It may use a tenth of its clock. */
export function patienceFor(hasMoveTime: boolean, clocks: number[]): number {
  if (!hasMoveTime && clocks.length === 0) return Infinity;
  return Math.min(TIMED_PATIENCE_MS, ...clocks.map((remaining) => remaining / 10));
}

export interface Client {
  emit(text: string): void;
  /** Called from inside the module when it must go on without a file: once for each job, and always outside one. */
  onMissing(file: DataFile, isInJob: boolean): void;
  afterJob(): void;
}

export class Jobs implements Scheduler {
  readonly #exports: Exports;
  readonly #files: DataFiles;
  readonly #client: Client;
  readonly #buffer = reserve(BUFFER_WORDS);
  #state: "idle" | "running" | "unwinding" | "suspended" | "rewinding" = "idle";
  #sliceEnd = 0;
  #resumption: Promise<void> | undefined;
  /** The files that this job has gone without. */
  readonly #missing = new Set<DataFile>();
  #patience = Infinity;
  #nextPatience = Infinity;
  #shortenWait: (() => void) | undefined;
  #timeWaited = 0;

  constructor(exports: Exports, files: DataFiles, client: Client) {
    [this.#exports, this.#files, this.#client] = [exports, files, client];
    setScheduler(this, client.emit);
  }

  /**
   * Says for how many milliseconds the searches that start from now on may wait for a network. The one before them
   * waits no longer than that. Only a search with infinite patience waits for the tables.
   */
  setPatience(milliseconds: number): void {
    this.#nextPatience = milliseconds;
    if (milliseconds >= this.#patience) return;
    this.#patience = milliseconds;
    this.#shortenWait?.();
  }

  /** Runs every job that is queued, unless that is already being done. */
  async run(): Promise<void> {
    while (this.#state === "idle") {
      this.#patience = this.#nextPatience;
      this.#missing.clear();
      this.#state = "running";
      const hadJob = this.#runSlice();
      while (this.#resumption) {
        this.#exports.asyncify_stop_unwind();
        this.#state = "suspended";
        await this.#resumption;
        this.#resumption = undefined;
        this.#state = "rewinding";
        this.#exports.asyncify_start_rewind(this.#buffer);
        this.#runSlice();
      }
      this.#state = "idle";
      if (!hadJob) return;
      this.#client.afterJob();
      // A game soon reaches the tables, and a search with a clock will not wait for them.
      if (!this.#files.tables.problem) void this.#files.tables.fetch();
    }
  }

  /** The engine's clock leaves out the waits for files, which would otherwise use up a search's time. */
  now(): number {
    return performance.now() - this.#timeWaited;
  }

  pause(): void {
    if (this.#state === "rewinding") this.#resume();
    else if (this.#state === "running" && performance.now() >= this.#sliceEnd) this.#suspend(nextTurn());
  }

  awaitFile(number: number): boolean {
    const file = this.#files.numbered(number);
    const hasWaited = this.#state === "rewinding";
    if (hasWaited) this.#resume();
    const isInJob = this.#state === "running";
    if (file.bytes || (isInJob && this.#missing.has(file))) return file.bytes !== undefined;
    if (!hasWaited) void file.fetch();
    if (isInJob && !hasWaited && this.#patienceWith(file) > 0) {
      this.#suspend(this.#wait(file));
    } else {
      if (isInJob) this.#missing.add(file);
      this.#client.onMissing(file, isInJob);
    }
    return false;
  }

  takeFile(number: number): Uint8Array {
    return this.#files.numbered(number).bytes ?? new Uint8Array();
  }

  #patienceWith(file: DataFile): number {
    return file === this.#files.tables && this.#patience !== Infinity ? 0 : this.#patience;
  }

  async #wait(file: DataFile): Promise<void> {
    const start = performance.now();
    let timer: ReturnType<typeof setTimeout> | undefined;
    await new Promise<void>((resolve) => {
      void file.fetch().then(resolve);
      this.#shortenWait = () => {
        clearTimeout(timer);
        const left = start + this.#patienceWith(file) - performance.now();
        if (left !== Infinity) timer = setTimeout(resolve, Math.max(left, 0));
      };
      this.#shortenWait();
    });
    clearTimeout(timer);
    this.#shortenWait = undefined;
    this.#timeWaited += performance.now() - start;
  }

  /** Returns whether there was a job. An unwound call returns nothing of use. */
  #runSlice(): boolean {
    this.#sliceEnd = performance.now() + SLICE_MS;
    return runJob() || this.#resumption !== undefined;
  }

  #suspend(until: Promise<void>): void {
    // The buffer starts with the bounds of its free part.
    const bounds = [this.#buffer + 8, this.#buffer + 4 * BUFFER_WORDS];
    new Uint32Array(this.#exports.memory.buffer, this.#buffer).set(bounds);
    this.#resumption = until;
    this.#state = "unwinding";
    this.#exports.asyncify_start_unwind(this.#buffer);
  }

  #resume(): void {
    this.#exports.asyncify_stop_rewind();
    this.#state = "running";
  }
}
