// The engine in a Worker of its own.

import { checkObject, toJson } from "./arguments.js";
import { type Board, gameJson, pgnGameOf } from "./board.js";
import { allSources } from "./files.js";
import { loadModule, rules } from "./init.js";
import type { Call, Files, Request, Response } from "./messages.js";
import { valueOf } from "./module.js";
import { newBrowserWorker, startWorker, type WorkerPort } from "./spawn.js";
import { RunningTask, type Task } from "./task.js";
import type { Limits, Line, PgnGame, Review, SearchResult, Settings, Verdict } from "./types.js";

interface Caller {
  resolve(value: unknown): void;
  reject(cause: Error): void;
  push?: (item: unknown) => void;
}

/** The highest `elo` short of full strength. */
export function maxElo(): number {
  return rules().maxElo();
}

/** The milliseconds that each `level` allows for a move, from level 1 up. */
export function levelTimes(): number[] {
  return valueOf(rules().levelTimes());
}

/** In a browser, `new Worker("pentachess.js")` for a project whose bundler moves and renames the files. */
export function createUciWorker(): Worker {
  const worker = newBrowserWorker();
  worker.postMessage({ kind: "files", sources: allSources() } satisfies Files);
  return worker;
}

/** `configure`, `newGame`, `search` and `review` run in the order called, and each stops the tasks before it. */
export class Engine {
  /** Resolves with the cause if the Worker dies, and with null after `terminate`. */
  readonly closed: Promise<Error | null>;
  readonly #port: WorkerPort<Response, Files | Request> = startWorker();
  readonly #callers = new Map<number, Caller>();
  #lastId = 0;
  /** The tasks that have not ended, in the order in which they run. */
  readonly #tasks: Task<unknown, unknown>[] = [];
  #ending: Error | undefined;
  #announceEnd: (cause: Error | null) => void = () => {};

  private constructor(module: WebAssembly.Module) {
    this.closed = new Promise((resolve) => (this.#announceEnd = resolve));
    this.#port.listen((response) => this.#receive(response));
    this.#port.onFailure((cause) => this.#end(new Error(`the engine has failed: ${cause.message}`, { cause })));
    this.#port.post({ kind: "files", sources: allSources(), module });
  }

  /** Starts an engine. It also does what `init` does. */
  static async create(settings: Settings = {}): Promise<Engine> {
    const engine = new Engine(await loadModule());
    try {
      await engine.configure(settings);
      return engine;
    } catch (cause) {
      engine.terminate();
      throw cause;
    }
  }

  /** Changes the settings given, in their order, up to any that is refused. */
  async configure(settings: Settings): Promise<void> {
    const given = Object.entries(checkObject("settings", settings)).filter(([, value]) => value !== undefined);
    const each = given.map(([name, value]) => toJson("settings", { [name]: value }));
    await this.#start({ kind: "configure", settings: each }).result;
  }

  /** Forgets what earlier searches found. */
  async newGame(): Promise<void> {
    await this.#start({ kind: "newGame" }).result;
  }

  /** Streams the lines as they are found. The result is null if there is no legal move. */
  search(board: Board, limits: Limits = {}): Task<Line, SearchResult | null> {
    return this.#start({ kind: "search", game: gameJson(board), limits: toJson("limits", limits) });
  }

  /**
   * Streams a first verdict on each position, which gets `limits` to itself. The result has the final verdicts, and is
   * null if the review is stopped.
   */
  review(game: Board | PgnGame, limits: Limits): Task<Verdict, Review | null> {
    const pgn = toJson("game", "history" in checkObject("game", game) ? pgnGameOf(game as Board) : game);
    return this.#start({ kind: "review", game: pgn, limits: toJson("limits", limits) });
  }

  /** The exact value of every legal move, best first, or null outside the endgame tables. It stops no task. */
  async tableMoves(board: Board): Promise<Line[] | null> {
    return this.#call({ kind: "tableMoves", game: gameJson(board) });
  }

  /** Resolves if the Worker still answers, as a browser may end one without a word. It stops no task. */
  async ping(): Promise<void> {
    await this.#call({ kind: "ping" });
  }

  /** Ends the Worker. All that is unanswered rejects. */
  terminate(): void {
    this.#end(null);
  }

  #start<Item, Result>(call: Call): Task<Item, Result> {
    this.#tasks.at(-1)?.stop();
    const task = new RunningTask<Item, Result>(async (running) => {
      // No closure may hold the task before, or each would keep all the earlier ones alive.
      await this.#tasks.at(-1)?.result.catch(() => {});
      const answer = this.#call<Result>(call, (item) => running.push(item as Item));
      running.onStop = () => this.#port.post({ kind: "stop" });
      if (running.isStopped) running.onStop();
      return answer.finally(() => this.#tasks.shift());
    });
    this.#tasks.push(task);
    return task;
  }

  #call<Result>(call: Call, push?: Caller["push"]): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.#ending) return reject(this.#ending);
      this.#callers.set(++this.#lastId, { resolve, reject, push });
      this.#port.setBusy(true);
      this.#port.post({ ...call, id: this.#lastId });
    });
  }

  #receive(response: Response): void {
    const caller = this.#callers.get(response.id);
    if ("item" in response) return caller?.push?.(response.item);
    this.#callers.delete(response.id);
    this.#port.setBusy(this.#callers.size > 0);
    if ("error" in response) caller?.reject(new Error(response.error));
    else caller?.resolve(response.value);
  }

  #end(cause: Error | null): void {
    this.#ending ??= cause ?? new Error("the engine was terminated");
    this.#port.close();
    for (const caller of this.#callers.values()) caller.reject(this.#ending);
    this.#callers.clear();
    this.#announceEnd(cause);
  }
}
