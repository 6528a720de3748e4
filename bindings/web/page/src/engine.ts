// The page's one engine, and its recovery.

import { signal } from "@preact/signals";
import { Engine, type Settings } from "pentachess";
import { useEffect } from "preact/hooks";
import { causeOf, sentence } from "./chess/words";
import { notify } from "./ui/notices";

/** Missing while it loads, and after it has failed. */
export const engine = signal<Engine | undefined>(undefined);

/** Why there is no engine, once only the user can ask for another try. */
export const failure = signal<string | undefined>(undefined);

export const FULL_STRENGTH: Settings = { style: "Best", elo: null, level: 0, multiPv: 1 };

/** An engine that dies again this soon would only go round in circles. */
const PROBATION_MS = 60_000;
const SILENT_SECONDS = 20;
let lastDeath = -Infinity;

export async function startEngine() {
  failure.value = undefined;
  try {
    const started = await Engine.create();
    engine.value = started;
    watch(started);
    void started.closed.then((cause) => cause && replace(started, cause));
  } catch (error) {
    failure.value = `The engine could not be started. ${sentence(causeOf(error))}`;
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
  void watched.closed.then(() => clearInterval(timer));
}

function replace(dead: Engine, cause: unknown) {
  if (engine.peek() !== dead) return;
  engine.value = undefined;
  dead.terminate();
  if (Date.now() - lastDeath < PROBATION_MS) {
    failure.value = `The engine has stopped again. ${sentence(causeOf(cause))}`;
  } else {
    notify(`The engine stopped, and has been started again. ${sentence(causeOf(cause))}`);
    void startEngine();
  }
  lastDeath = Date.now();
}

type Job = (engine: Engine, abort: AbortSignal) => Promise<void>;

/** Runs `job` once there is an engine, and again for a new one or when `inputs` change. The run before is aborted. */
export function useEngine(job: Job | undefined, inputs: unknown[]) {
  const current = engine.value;
  useEffect(() => {
    if (!current || !job) return undefined;
    const controller = new AbortController();
    job(current, controller.signal).catch((error: unknown) => controller.signal.aborted || replace(current, error));
    return () => controller.abort();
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
