// The Worker as the typed API sees it.

import { tableMoves, TypedEngine } from "../../build/core_bg.js";
import type { Request, Response } from "../messages.js";
import type { Exports, Reply } from "../module.js";
import type { Port } from "../platform.js";
import type { Limits, SearchResult } from "../types.js";
import type { DataFile, DataFiles } from "./data.js";
import { Jobs, patienceFor } from "./jobs.js";

const DONE = { value: null };

/** The search or review that is running. */
interface Task {
  id: number;
  isReview: boolean;
  isStopped: boolean;
  /** What it has gone without. */
  notes: string[];
  /** Why it cannot go on. */
  error?: string;
}

export function serveTyped(exports: Exports, files: DataFiles, port: Port<unknown, Response>) {
  const engine = TypedEngine.open();
  const jobs = new Jobs(exports, files, { emit, onMissing, afterJob() {} });
  let task: Task;
  /** Set when `tableMoves`, which is no job, reaches the tables in vain. */
  let wantsTables = false;

  function emit(json: string): void {
    const reply: { item: unknown } | Reply<Partial<SearchResult> | null> = JSON.parse(json);
    if ("value" in reply) reply.value?.notes?.push(...task.notes);
    if (task.error === undefined) port.post({ id: task.id, ...reply });
    else if (!("item" in reply)) port.post({ id: task.id, error: task.error });
  }

  /** A search can do without the tables, but not without its network. A review needs both. */
  function onMissing(file: DataFile, isInJob: boolean): void {
    if (!isInJob) {
      wantsTables = true;
    } else if (file.problem && !task.isStopped && (task.isReview || file !== files.tables)) {
      task.error ??= file.problem;
      engine.stop();
    } else {
      task.notes.push([file.problem, files.consequenceOf(file)].filter(Boolean).join("; "));
    }
  }

  function configure(settings: string[]): Reply<null> {
    for (const setting of settings) {
      const reply: Reply<null> = JSON.parse(engine.set(setting));
      if ("error" in reply) return { error: `${setting} is refused: ${reply.error}` };
    }
    return DONE;
  }

  async function rankMoves(game: string): Promise<Reply<unknown>> {
    wantsTables = false;
    const reply: Reply<unknown> = JSON.parse(tableMoves(game));
    if (!wantsTables) return reply;
    await files.tables.fetch();
    return files.tables.problem ? { error: files.tables.problem } : JSON.parse(tableMoves(game));
  }

  return async (request: Request): Promise<void> => {
    switch (request.kind) {
      case "stop":
        if (task) task.isStopped = true;
        jobs.setPatience(0);
        return engine.stop();
      case "configure":
        return port.post({ id: request.id, ...configure(request.settings) });
      case "newGame":
        engine.newGame();
        return port.post({ id: request.id, ...DONE });
      case "ping":
        return port.post({ id: request.id, ...DONE });
      case "tableMoves":
        return port.post({ id: request.id, ...(await rankMoves(request.game)) });
      case "search":
      case "review": {
        task = { id: request.id, isReview: request.kind === "review", isStopped: false, notes: [] };
        const started: Reply<null> = JSON.parse(engine[request.kind](request.game, request.limits));
        if ("error" in started) return port.post({ id: request.id, ...started });
        const { moveTime, clock }: Limits = task.isReview ? {} : JSON.parse(request.limits);
        jobs.setPatience(patienceFor(typeof moveTime === "number", clock ? [clock.remaining] : []));
        return jobs.run();
      }
    }
  };
}
