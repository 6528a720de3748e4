// The page's one engine, and its recovery.

import { signal } from "@preact/signals";
import { Engine, type Settings } from "pentachess";
import { useEffect } from "preact/hooks";
import { problemOf } from "./chess/words";
import { notify } from "./ui/notices";

/** Missing while it loads, and after it has died. */
export const engine = signal<Engine | undefined>(undefined);

/** Why the engine does not do its work, once only the user can ask for another try. */
export const failure = signal<string | undefined>(undefined);

const FULL_STRENGTH: Settings = { style: "Best", elo: null, level: 0, multiPv: 1 };

/** An engine that dies again this soon would only go round in circles. */
const PROBATION_MS = 60_000;
const SILENT_SECONDS = 20;
let lastDeath = -Infinity;

/** Starts an engine in place of any other. Every screen then takes up its work again. */
export async function startEngine() {
  engine.peek()?.terminate();
  engine.value = failure.value = undefined;
  // One that is late can still come.
  const timer = setTimeout(() => {
    if (!engine.peek()) failure.value ??= "The engine has not arrived. The network or the server is very slow.";
  }, SILENT_SECONDS * 1000);
  try {
    const started = await Engine.create();
    if (engine.peek()) return started.terminate();
    failure.value = undefined;
    engine.value = started;
    watch(started);
  } catch (error) {
    if (!engine.peek()) failure.value = `The engine could not be started. ${problemOf(error)}`;
  } finally {
    clearTimeout(timer);
  }
}

/** A Worker that the browser ends, or that hangs, raises no error. Ticks are counted, as a sleeping device skips them. */
function watch(watched: Engine) {
  let silentTicks = 0;
  const timer = setInterval(() => {
    if (silentTicks === 0)
      watched.ping().then(
        () => (silentTicks = 0),
        () => undefined,
      );
    if (++silentTicks > SILENT_SECONDS) replace(watched, "it no longer answers");
  }, 1000);
  void watched.closed.then((cause) => {
    clearInterval(timer);
    return cause && replace(watched, cause);
  });
}

function replace(dead: Engine, cause: unknown) {
  if (engine.peek() !== dead) return;
  engine.value = undefined;
  dead.terminate();
  if (Date.now() - lastDeath < PROBATION_MS) {
    failure.value = `The engine has stopped again. ${problemOf(cause)}`;
  } else {
    notify(`The engine stopped, and has been started again. ${problemOf(cause)}`);
    void startEngine();
  }
  lastDeath = Date.now();
}

/** Why the engine is not at work, for a status line. */
export function engineAbsence(): string | undefined {
  if (failure.value) return "Waiting for the engine";
  return engine.value ? undefined : "Loading the engine…";
}

type Job = (engine: Engine, abort: AbortSignal) => Promise<void>;

/** Runs `job` once there is an engine, and again for a new one or when `inputs` change. The run before is aborted. */
export function useEngine(job: Job | undefined, inputs: unknown[]) {
  const current = engine.value;
  useEffect(() => {
    if (!current || !job) return undefined;
    const controller = new AbortController();
    let problem: string | undefined;
    job(current, controller.signal).catch((error: unknown) => {
      if (!controller.signal.aborted && engine.peek() === current) failure.value = problem = problemOf(error);
    });
    return () => {
      controller.abort();
      if (problem && engine.peek() === current && failure.peek() === problem) failure.value = undefined;
    };
  }, [current, job === undefined, ...inputs]);
}

/** Configures the engine, then starts a task that stops at the abort. It throws if the abort comes first. */
export async function begin<T extends { stop(): void }>(
  current: Engine,
  abort: AbortSignal,
  settings: Settings,
  start: () => T,
): Promise<T> {
  abort.throwIfAborted();
  await current.configure({ ...FULL_STRENGTH, ...settings });
  abort.throwIfAborted();
  const task = start();
  abort.addEventListener("abort", () => task.stop());
  return task;
}
