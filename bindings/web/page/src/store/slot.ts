import { causeOf } from "../chess/words";
import { notify } from "../ui/notices";
import { type Fields, fieldsOf, isFromLaterRelease, keysUnder, read, write } from "./storage";

export type Kind = "game" | "analysis";

/** A saved game or analysis. */
export interface Entry {
  key: string;
  /** New at each write, so that a tab can tell whether the record is still the one that it knows. */
  stamp: string;
  /** Milliseconds since 1970. */
  saved: number;
  data: Fields;
}

const token = () => crypto.getRandomValues(new BigUint64Array(1)).join("");

function entryOf(key: string, { stamp, saved, data }: Fields): Entry {
  return {
    key,
    stamp: typeof stamp === "string" ? stamp : "",
    saved: new Date(Number(saved)).getTime() || 0,
    data: fieldsOf(data),
  };
}

/** The latest first. One that cannot be read has no data. */
export function entries(kind: Kind): Entry[] {
  const all = keysUnder(`${kind}.`).map((key) => entryOf(key, read("localStorage", key)));
  return all.toSorted((a, b) => b.saved - a.saved);
}

/**
 * The game or analysis that this tab has open. The tab keeps a copy of its own for a reload, and writes to the shared
 * record only while no other tab has: after that it goes on in a new record.
 */
export class Slot {
  readonly #kind: Kind;
  #key = "";
  #stamp = "";

  constructor(kind: Kind) {
    this.#kind = kind;
    this.startNew();
  }

  /** What this tab had open, or in a new tab what was saved last. `parse` throws if it is damaged. */
  restore<T>(parse: (data: Fields) => T): T | undefined {
    const own = read("sessionStorage", this.#kind);
    const entry =
      typeof own.key === "string" ? entryOf(own.key, own) : entries(this.#kind).find(({ saved }) => saved > 0);
    if (!entry) return undefined;
    try {
      const value = parse(entry.data);
      this.adopt(entry);
      return value;
    } catch (error) {
      notify(`The last ${this.#kind} could not be opened, and is left as it was: ${causeOf(error)}.`);
      return undefined;
    }
  }

  startNew() {
    this.#key = `${this.#kind}.${token()}`;
    this.#stamp = "";
  }

  adopt(entry: Entry) {
    this.#key = entry.key;
    this.#stamp = entry.stamp;
    this.remember(entry.data);
  }

  /** Keeps `data` for a reload of this tab alone. */
  remember(data: object) {
    write("sessionStorage", this.#kind, { key: this.#key, stamp: this.#stamp, data });
  }

  /** One that is still blank does not go into the list of saved games. */
  save(data: object, isBlank: boolean) {
    if (!isBlank || this.#stamp) this.#share(data);
    this.remember(data);
  }

  #share(data: object) {
    const { stamp: theirs = this.#stamp } = read("localStorage", this.#key);
    if (theirs !== this.#stamp || isFromLaterRelease("localStorage", this.#key)) {
      this.startNew();
      notify(`Another tab has gone on with this ${this.#kind} too. Both are kept, under Saved games.`);
    }
    const stamp = token();
    if (write("localStorage", this.#key, { stamp, saved: Date.now(), data })) this.#stamp = stamp;
  }
}
