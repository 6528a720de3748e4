import { type Limits, type Settings, levelTimes, maxElo } from "pentachess";
import { fieldsOf } from "../store/storage";

export type Opponent =
  /** `seconds` is the time for a move at the top level, where no clock runs. */
  | { kind: "ladder"; level: number; seconds: number }
  | { kind: "MCHESS" }
  | { kind: "SC3"; level: number }
  | { kind: "HP67" }
  /** The main engine, mating with queen and king. */
  | { kind: "queen" }
  | { kind: "friend" };

export const LADDER = ["Snail", "Mouse", "Rabbit", "Cat", "Fox", "Owl", "Wolf", "Tiger", "Dragon", "Full strength"];

/** Null at the top. The steps are smallest at the bottom, where children climb. */
export function eloOf(level: number): number | null {
  if (level === LADDER.length) return null;
  return Math.floor((maxElo() * ((level - 1) / (LADDER.length - 2)) ** 1.3) / 50) * 50;
}

export function nameOf(opponent: Opponent): string {
  switch (opponent.kind) {
    case "ladder":
      return (opponent.level < LADDER.length && LADDER[opponent.level - 1]) || "pentachess";
    case "HP67":
      return "HP-67";
    case "queen":
      return "pentachess";
    case "friend":
      return "Friend";
    default:
      return opponent.kind;
  }
}

export function rankOf(opponent: Opponent): string {
  if (!("level" in opponent)) return "";
  return opponent.level === LADDER.length ? "full strength" : `level ${opponent.level}`;
}

export function settingsOf(opponent: Opponent): Settings {
  switch (opponent.kind) {
    case "ladder":
      return { elo: eloOf(opponent.level) };
    case "SC3":
      return { style: "SC3", level: opponent.level };
    case "MCHESS":
    case "HP67":
      return { style: opponent.kind };
    default:
      return {};
  }
}

/** For a game without clocks. The SC3's level is its own limit. */
export function limitsOf(opponent: Opponent): Limits {
  if (opponent.kind === "SC3") return {};
  // The lower levels end their own searches; this only bounds the wait on a slow device.
  return { moveTime: opponent.kind === "ladder" && opponent.level === LADDER.length ? opponent.seconds * 1000 : 5000 };
}

const isWithin = (value: unknown, most: number): value is number =>
  Number.isInteger(value) && Number(value) >= 1 && Number(value) <= most;

export function parseOpponent(value: unknown): Opponent {
  const { kind, level, seconds } = fieldsOf(value);
  if (kind === "ladder" && isWithin(level, LADDER.length) && isWithin(seconds, 3600)) return { kind, level, seconds };
  if (kind === "SC3" && isWithin(level, levelTimes().length)) return { kind, level };
  if (kind === "MCHESS" || kind === "HP67" || kind === "queen" || kind === "friend") return { kind };
  throw new Error("its opponent is unknown");
}
