// Runs searches on the Worker's one thread, and suspends them every few milliseconds to let messages in.

import { reserve, runJob } from "../../build/core_bg.js";
import { type Scheduler, setScheduler } from "../host.js";
import type { Exports } from "../module.js";
import { nextTurn } from "../platform.js";
import type { Rest } from "./rest.js";
import type { Tables } from "./tables.js";

/** The longest that a message waits. */
const SLICE_MS = 8;
/** Room for the local variables of the deepest search, several times over. */
const BUFFER_WORDS = 1 << 18;

/** The module, and the two downloads that follow it. */
export interface Parts {
  exports: Exports;
  rest: Rest;
  tables: Tables;
}

export interface Client {
  emit(text: string): void;
  /** Called after each job, with why it went without the tables if it reached them in vain. */
  afterJob(tableProblem: string | undefined): void;
}

export class Jobs implements Scheduler {
  readonly #exports: Exports;
  readonly #rest: Rest;
  readonly #tables: Tables;
  readonly #client: Client;
  readonly #buffer = reserve(BUFFER_WORDS);
  #state: "idle" | "running" | "unwinding" | "suspended" | "rewinding" = "idle";
  #sliceEnd = 0;
  #resumption: Promise<void> | undefined;
  #tableProblem: string | undefined;
  /** A search waits for the tables, so as to count the native program's nodes, unless it is in a hurry. */
  #isInHurry = false;
  #nextIsInHurry = false;
  #endWait = () => {};

  constructor({ exports, rest, tables }: Parts, client: Client) {
    [this.#exports, this.#rest, this.#tables, this.#client] = [exports, rest, tables, client];
    setScheduler(this);
  }

  /** Says whether the searches that start from now on are in a hurry. If so, the one before them is too. */
  setHurry(isInHurry: boolean): void {
    this.#nextIsInHurry = isInHurry;
    this.#isInHurry ||= isInHurry;
    if (isInHurry) this.#endWait();
  }

  /** Runs every job that is queued, unless that is already being done. */
  async run(): Promise<void> {
    while (this.#state === "idle") {
      this.#isInHurry = this.#nextIsInHurry;
      this.#tableProblem = undefined;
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
      this.#client.afterJob(this.#tableProblem);
      this.#tables.allowRetry();
      void this.#tables.fetch();
      this.#rest.prefetch();
    }
  }

  pause(): void {
    if (this.#state === "rewinding") this.#resume();
    else if (this.#state === "running" && performance.now() >= this.#sliceEnd) this.#suspend(nextTurn());
  }

  awaitTables(): boolean {
    const arrival = this.#tables.fetch();
    if (this.#state === "rewinding") {
      this.#resume();
    } else if (this.#state === "running" && !this.#isInHurry && !this.#tables.bytes && !this.#tables.problem) {
      this.#suspend(Promise.race([arrival, new Promise<void>((resolve) => (this.#endWait = resolve))]));
    }
    this.#tableProblem = this.#tables.problem;
    return this.#tables.bytes !== undefined;
  }

  takeTables(): Uint8Array {
    return this.#tables.bytes ?? new Uint8Array();
  }

  emit(text: string): void {
    this.#client.emit(text);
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
