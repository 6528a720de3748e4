// The Worker as the typed API sees it.

import { tableMoves, TypedEngine } from "../../build/core_bg.js";
import type { Request, Response } from "../messages.js";
import type { Reply } from "../module.js";
import type { Port } from "../platform.js";
import { Jobs, type Parts } from "./jobs.js";

const DONE = { value: null };

export function serveTyped(parts: Parts, port: Port<unknown, Response>) {
  const { tables } = parts;
  const engine = TypedEngine.open();
  let taskId = 0;
  const emit = (json: string) => port.post({ id: taskId, ...JSON.parse(json) });
  const jobs = new Jobs(parts, { emit, afterJob() {} });

  function configure(settings: string[]): Reply<null> {
    for (const setting of settings) {
      const reply: Reply<null> = JSON.parse(engine.set(setting));
      if ("error" in reply) return { error: `${setting} is refused: ${reply.error}` };
    }
    return DONE;
  }

  async function rankMoves(game: string): Promise<Reply<unknown>> {
    tables.allowRetry();
    // Only a position that they cover makes the first call ask for the tables.
    const asked = tables.timesAsked;
    const reply: Reply<unknown> = JSON.parse(tableMoves(game));
    if (tables.timesAsked === asked) return reply;
    await tables.fetch();
    return tables.problem ? { error: tables.problem } : JSON.parse(tableMoves(game));
  }

  return async (request: Request): Promise<void> => {
    switch (request.kind) {
      case "stop":
        jobs.setHurry(true);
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
        taskId = request.id;
        jobs.setHurry(request.isTimed);
        const started: Reply<null> = JSON.parse(engine[request.kind](request.game, request.limits));
        return "error" in started ? port.post({ id: request.id, ...started }) : jobs.run();
      }
    }
  };
}
