// The engine in a Worker of its own.

import { type Board, gameJson, pgnGameOf } from "./board.js";
import { files, loadModule, rules } from "./init.js";
import type { Call, Files, Request, Response } from "./messages.js";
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

/** In a browser, `new Worker("pentachess.js")` for a project whose bundler moves and renames the files. */
export function createUciWorker(): Worker {
  const worker = newBrowserWorker();
  worker.postMessage(files(new URL("./pentachess.wasm", import.meta.url).href));
  return worker;
}

/** `configure`, `newGame`, `search` and `review` run in the order called, and each stops the tasks before it. */
export class Engine {
  /** Resolves with the cause if the Worker dies, and with null after `terminate`. */
  readonly closed: Promise<Error | null>;
  readonly #port: WorkerPort<Response, Files | Request> = startWorker();
  readonly #callers = new Map<number, Caller>();
  #lastId = 0;
  #lastTask: Task<unknown, unknown> | undefined;
  #ending: Error | undefined;
  #announceEnd: (cause: Error | null) => void = () => {};

  private constructor(module: WebAssembly.Module) {
    this.closed = new Promise((resolve) => (this.#announceEnd = resolve));
    this.#port.listen((response) => this.#receive(response));
    this.#port.onFailure((cause) => this.#end(new Error(`the engine has failed: ${cause.message}`, { cause })));
    this.#port.post(files(module));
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
    const given = Object.entries(settings).filter(([, value]) => value !== undefined);
    const each = given.map(([name, value]) => toJson({ [name]: value }));
    await this.#start({ kind: "configure", settings: each }).result;
  }

  /** Forgets what earlier searches found. */
  async newGame(): Promise<void> {
    await this.#start({ kind: "newGame" }).result;
  }

  /** Streams the lines as they are found. The result is null if there is no legal move. */
  search(board: Board, limits: Limits = {}): Task<Line, SearchResult | null> {
    const isTimed = limits.moveTime !== undefined || limits.clock !== undefined;
    return this.#start({ kind: "search", game: gameJson(board), limits: toJson(limits), isTimed });
  }

  /** Streams a verdict on each position, which gets `limits` to itself. The result is null if it is stopped. */
  review(game: Board | PgnGame, limits: Limits): Task<Verdict, Review | null> {
    const pgn = JSON.stringify("history" in game ? pgnGameOf(game) : game);
    return this.#start({ kind: "review", game: pgn, limits: toJson(limits), isTimed: false });
  }

  /** The exact value of every legal move, best first, or null outside the endgame tables. It stops no task. */
  tableMoves(board: Board): Promise<Line[] | null> {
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
    const before = this.#lastTask;
    before?.stop();
    const started = new RunningTask<Item, Result>(async (task) => {
      await before?.result.catch(() => {});
      const answer = this.#call<Result>(call, (item) => task.push(item as Item));
      task.onStop = () => this.#port.post({ kind: "stop" });
      if (task.isStopped) task.onStop();
      return answer;
    });
    this.#lastTask = started;
    return started;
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

/** JSON would turn NaN and Infinity into null, which means that there is no limit. */
function toJson(data: object): string {
  return JSON.stringify(data, (_, value) =>
    typeof value === "number" && !Number.isFinite(value) ? `${value}` : value,
  );
}
