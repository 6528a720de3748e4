// The one place that touches the browser's storage. docs/page.md describes what is kept.

import { notify } from "../ui/notices";

export const VERSION = 1;
const PREFIX = "pentachess.";

/** `localStorage` is shared by all tabs and lasts; `sessionStorage` is one tab's, and lasts through a reload. */
export type Area = "localStorage" | "sessionStorage";

export type Fields = Partial<Record<string, unknown>>;

export const fieldsOf = (value: unknown): Fields => (typeof value === "object" && value !== null ? value : {});

function readAnyVersion(area: Area, key: string): Fields {
  try {
    return fieldsOf(JSON.parse(window[area].getItem(PREFIX + key) ?? "{}"));
  } catch {
    return {};
  }
}

/** Empty if the record is missing, damaged or of another version. */
export function read(area: Area, key: string): Fields {
  const record = readAnyVersion(area, key);
  return record.version === VERSION ? record : {};
}

export function isFromLaterRelease(area: Area, key: string): boolean {
  return Number(readAnyVersion(area, key).version) > VERSION;
}

/** Says whether it worked. What a later release wrote is never replaced. */
export function write(area: Area, key: string, record: object): boolean {
  if (isFromLaterRelease(area, key)) return false;
  try {
    window[area].setItem(PREFIX + key, JSON.stringify({ ...record, version: VERSION }));
    return true;
  } catch {
    notify("This browser's storage is full or switched off, so nothing new is saved. Share gives you the game as PGN.");
    return false;
  }
}

export function remove(key: string) {
  localStorage.removeItem(PREFIX + key);
}

export function keysUnder(prefix: string): string[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + prefix));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}
