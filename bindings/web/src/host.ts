// What the WebAssembly module imports. Only a Worker has a scheduler; the rules need none.

export interface Scheduler {
  pause(): void;
  awaitTables(): boolean;
  takeTables(): Uint8Array;
  emit(text: string): void;
}

let scheduler: Scheduler;
let panic: string | undefined;

export function setScheduler(chosen: Scheduler): void {
  scheduler = chosen;
}

/** A panic ends in a trap that says nothing, so its message is kept for this. */
export function explainTrap(trap: unknown): unknown {
  return panic === undefined ? trap : new Error(panic, { cause: trap });
}

export const now = (): number => performance.now();
export const pause = (): void => scheduler.pause();
export const awaitTables = (): boolean => scheduler.awaitTables();
export const takeTables = (): Uint8Array => scheduler.takeTables();
export const emit = (text: string): void => scheduler.emit(text);
export const notePanic = (message: string): void => void (panic = message);
