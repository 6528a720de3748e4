// The one place that touches the browser's storage. docs/internals/page.md describes what is kept.

import { notify } from "../ui/notices";

const VERSION = 1;
const PREFIX = "pentachess.";
const DELETED = "deleted.";
export const DAYS_IN_BIN = 30;

/** `localStorage` is shared by all tabs and lasts; `sessionStorage` is one tab's, and lasts through a reload. */
type Area = "localStorage" | "sessionStorage";

export type Fields = Partial<Record<string, unknown>>;

export const fieldsOf = (value: unknown): Fields => (typeof value === "object" && value !== null ? value : {});

/** Undefined if the storage is full or switched off. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

const getText = (area: Area, key: string) => attempt(() => window[area].getItem(PREFIX + key)) ?? undefined;
const setText = (area: Area, key: string, text: string) =>
  attempt(() => (window[area].setItem(PREFIX + key, text), true)) ?? false;
const readAnyVersion = (area: Area, key: string) => fieldsOf(attempt(() => JSON.parse(getText(area, key) ?? "{}")));

export const exists = (key: string) => getText("localStorage", key) !== undefined;
export const erase = (key: string) => attempt(() => localStorage.removeItem(PREFIX + key));

/** Empty if the record is missing, damaged or of another version. */
export function read(area: Area, key: string): Fields {
  const record = readAnyVersion(area, key);
  return record.version === VERSION ? record : {};
}

/** What was deleted first gives up its room, but only if the text then fits. */
function setTextOverBin(key: string, text: string): boolean {
  const evicted: [string, string][] = [];
  while (!setText("localStorage", key, text)) {
    const oldest = binned().at(-1)?.binKey;
    if (!oldest) {
      for (const record of evicted) setText("localStorage", ...record);
      return false;
    }
    evicted.push([oldest, getText("localStorage", oldest) ?? ""]);
    erase(oldest);
  }
  return true;
}

/** Says whether it worked. What a later release wrote is never replaced. */
export function write(area: Area, key: string, record: object): boolean {
  if (Number(readAnyVersion(area, key).version) > VERSION) return false;
  const text = JSON.stringify({ ...record, version: VERSION });
  if (area === "localStorage" ? setTextOverBin(key, text) : setText(area, key, text)) return true;
  notify("This browser's storage is full or switched off, so nothing new is saved. Share gives you the game as PGN.");
  return false;
}

export function keysUnder(prefix: string): string[] {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  return keys.filter((key) => key.startsWith(PREFIX + prefix)).map((key) => key.slice(PREFIX.length));
}

/** Moves a record as it is, even one that cannot be read, and needs no room for a second copy. */
function rename(from: string, to: string): boolean {
  const text = getText("localStorage", from);
  if (text === undefined) return false;
  erase(from);
  if (setTextOverBin(to, text)) return true;
  setText("localStorage", from, text);
  return false;
}

/** What is in the bin, the latest first. */
export function binned() {
  const all = keysUnder(DELETED).map((binKey) => {
    const [, deleted, ...key] = binKey.split(".");
    return { binKey, key: key.join("."), deleted: Number(deleted) };
  });
  return all.toSorted((a, b) => b.deleted - a.deleted);
}

/** Returns the key by which `restore` brings the record back. If even that key does not fit, the record stays. */
export function moveToBin(key: string): string | undefined {
  const binKey = `${DELETED}${Date.now()}.${key}`;
  return rename(key, binKey) ? binKey : undefined;
}

/** Returns the record's key, which is a new one if a tab has gone on under the old. */
export function restore(binKey: string): string {
  let key = binKey.split(".").slice(2).join(".");
  while (exists(key)) key += "0";
  rename(binKey, key);
  return key;
}

/** Done once at each visit. */
export function emptyOldBin() {
  const limit = Date.now() - DAYS_IN_BIN * 24 * 3_600_000;
  for (const { binKey, deleted } of binned()) if (deleted < limit) erase(binKey);
}

let persistence: Promise<boolean> | undefined;

/** Asks the browser not to clear the storage when it is short of space. Plain HTTP has no way to ask. */
export function askToPersist() {
  persistence ??= navigator.storage?.persist?.().catch(() => false);
}
