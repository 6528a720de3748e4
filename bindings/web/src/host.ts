// What the WebAssembly module imports. Only a Worker has a scheduler; the rules need none.

export interface Scheduler {
  now(): number;
  pause(): void;
  awaitFile(file: number): boolean;
  takeFile(file: number): Uint8Array;
}

let scheduler: Scheduler;
let listener: (text: string) => void = () => {};
let panic: string | undefined;

export function setScheduler(chosen: Scheduler, listen: typeof listener): void {
  [scheduler, listener] = [chosen, listen];
}

/** All that the module emits during a call, as `read` understands it. */
export function collectEmitted<Item>(call: () => void, read: (text: string) => Item): Item[] {
  const texts: string[] = [];
  listener = (text) => texts.push(text);
  try {
    call();
  } finally {
    listener = () => {};
  }
  // Only now, as an exception must not pass through the module.
  return texts.map((text) => read(text));
}

/** A panic ends in a trap that says nothing, so its message is kept for this. */
export function explainTrap(trap: unknown): unknown {
  return panic === undefined ? trap : new Error(panic, { cause: trap });
}

export const now = (): number => scheduler.now();
export const pause = (): void => scheduler.pause();
export const awaitFile = (file: number): boolean => scheduler.awaitFile(file);
export const takeFile = (file: number): Uint8Array => scheduler.takeFile(file);
export const emit = (text: string): void => listener(text);
export const notePanic = (message: string): void => void (panic = message);
