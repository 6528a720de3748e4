export { Board, describeVariant, readPgn, readVariants, variants, writePgn } from "./board.js";
export { createUciWorker, Engine, levelTimes, maxElo } from "./engine.js";
export { type EngineFiles, provideFiles } from "./files.js";
export { init } from "./init.js";
export type { Task } from "./task.js";
export type * from "./types.js";
