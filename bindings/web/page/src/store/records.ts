// Saved games, analyses and positions, and the one rule by which all of them are saved.

import { type Signal, signal } from "@preact/signals";
import { causeOf } from "../chess/words";
import { announce, notify } from "../ui/notices";
import {
  type Fields,
  askToPersist,
  erase,
  exists,
  fieldsOf,
  keysUnder,
  moveToBin,
  read,
  restore,
  write,
} from "./storage";

export type Kind = "game" | "analysis" | "position";

/** A saved record. One that cannot be read has no data. */
export interface Entry {
  key: string;
  /** New at each change, so that a tab can tell whether the record is still the one that it knows. */
  stamp: string;
  /** Milliseconds since 1970. */
  saved: number;
  data: Fields;
}

/** How one kind of work is stored. */
export interface Format<T> {
  kind: Kind;
  /** Throws if the data is damaged. */
  parse(data: Fields): T;
  serialize(value: T): Fields;
  /** There is nothing in it to list under Saved games. */
  isBlank(value: T): boolean;
  /** The field whose equality makes two records the same work, so that loading it twice saves it once. */
  identity?: string;
}

const token = () => crypto.getRandomValues(new BigUint64Array(1)).join("");

export function entryOf(key: string, { stamp, saved, data }: Fields = read("localStorage", key)): Entry {
  return {
    key,
    stamp: typeof stamp === "string" ? stamp : "",
    saved: new Date(Number(saved)).getTime() || 0,
    data: fieldsOf(data),
  };
}

/** The latest first. */
export function entries(...kinds: Kind[]): Entry[] {
  const keys = kinds.flatMap((kind) => keysUnder(`${kind}.`));
  return keys.map((key) => entryOf(key)).toSorted((a, b) => b.saved - a.saved);
}

/** A tab's own copy of a record, which a reload gives back. */
interface Copy {
  key: string;
  /** Empty until the record is first saved. */
  stamp: string;
  data: Fields;
  /** This tab began the record. */
  isAuthor?: boolean;
  /** This tab made the change that `stamp` stands for. */
  isWriter?: boolean;
}

/**
 * The record that one screen of this tab has open. Every change is saved at once, and a record only ever grows:
 * the work goes on in a new record if something is removed from it, or if another tab has changed it meanwhile.
 */
export class OpenRecord<T> {
  readonly #name: string;
  readonly #format: Format<T>;
  readonly #value: Signal<T>;
  #copy: Copy;
  /** The versions before the latest removals in a row. Only the first, which holds all the others, is in the bin. */
  readonly #earlier = signal<{ copy: Copy; binKey?: string }[]>([]);

  /** Opens what the tab kept under `name`, or else the record `latest`, or else `blank`. */
  constructor(name: string, format: Format<T>, blank: T, latest?: Entry) {
    this.#name = name;
    this.#format = format;
    this.#value = signal(blank);
    this.#copy = this.#newCopy();
    const own = read("sessionStorage", name);
    try {
      // A review used to be stored as its data alone.
      if (own.pgn) this.start(format.parse(own));
      else if (typeof own.key === "string") this.#reopen(own.key, own);
      else if (latest) this.open(latest);
    } catch (error) {
      notify(`The last ${format.kind} could not be opened, and is left as it was: ${causeOf(error)}.`);
    }
  }

  get value(): T {
    return this.#value.value;
  }

  /** The value, for an effect or a computation that must not follow it. */
  peek(): T {
    return this.#value.peek();
  }

  get canUndo(): boolean {
    return this.#earlier.value.length > 0;
  }

  /** This tab made the latest change, and not another one. */
  get isWriter(): boolean {
    return this.#copy.isWriter === true && !this.#isOvertaken;
  }

  /** It is saved, or holds nothing to save. A full storage makes this false. */
  get isSafe(): boolean {
    return exists(this.#copy.key) || this.#format.isBlank(this.peek());
  }

  /** The record as it is saved now, which another tab may have changed. */
  get saved(): Entry {
    return entryOf(this.#copy.key);
  }

  /** Throws if the record is damaged. */
  open({ key, stamp, data }: Entry) {
    const value = this.#format.parse(data);
    const isOpen = key === this.#copy.key && stamp === this.#copy.stamp;
    this.#copy = { ...(isOpen && this.#copy), key, stamp, data };
    this.#earlier.value = [];
    this.#show(value, data);
  }

  /** Begins a new record, and leaves the last one saved. */
  start(value: T) {
    const { kind, identity } = this.#format;
    const data = this.#format.serialize(value);
    const isListed = !this.#format.isBlank(value);
    const twin = identity && isListed && entries(kind).find((entry) => entry.data[identity] === data[identity]);
    this.#earlier.value = [];
    if (!twin) {
      this.#copy = this.#newCopy();
      return this.#save(value, data);
    }
    const { key, stamp } = twin;
    write("localStorage", key, { stamp, saved: Date.now(), data: twin.data });
    this.#copy = { ...(key === this.#copy.key && this.#copy), key, stamp, data };
    this.#show(value, data);
  }

  /** For what is not the work itself: the move that is shown, the side at the bottom, the time on a clock. */
  adjust(value: T) {
    const data = this.#format.serialize(value);
    const { key, stamp, saved } = this.saved;
    if (stamp && this.isWriter) write("localStorage", key, { stamp, saved, data });
    this.#show(value, data);
  }

  /** For a change that only adds. */
  change(value: T) {
    if (this.#isOvertaken) {
      this.#copy = this.#newCopy();
      notify(`Another tab has gone on with this ${this.#format.kind} too. Both are kept, under Saved games.`);
    }
    this.#earlier.value = [];
    this.#save(value);
  }

  /** For a change that removes something. The version before it goes to the bin, unless another tab made it. */
  remove(value: T) {
    const [copy, earlier] = [this.#copy, this.#earlier.peek()];
    const isOwn = copy.isAuthor && !this.#isOvertaken && exists(copy.key);
    this.#copy = this.#newCopy();
    this.#save(value);
    const isReplaced = isOwn && this.isSafe;
    const isHeld = earlier.some((version) => exists(version.binKey ?? version.copy.key));
    if (isReplaced && isHeld) erase(copy.key);
    const binKey = isReplaced && !isHeld ? moveToBin(copy.key) : undefined;
    this.#earlier.value = [...earlier, { copy, binKey }];
  }

  /** Takes back the latest removal. */
  undo() {
    const last = this.#earlier.peek().at(-1);
    if (!last) return;
    const { copy, binKey } = last;
    const value = this.#format.parse(copy.data);
    this.#earlier.value = this.#earlier.peek().slice(0, -1);
    const shorter = this.#isOvertaken ? undefined : this.#copy.key;
    this.#copy = binKey ? { ...copy, key: restore(binKey) } : copy;
    if (exists(this.#copy.key)) this.#show(value, copy.data);
    else this.#save(value);
    if (shorter && this.isSafe) erase(shorter);
    announce("Undone.");
  }

  /** Erases the saved record, for when all that it holds has been saved in another. */
  discard() {
    if (!this.#isOvertaken) erase(this.#copy.key);
  }

  get #isOvertaken(): boolean {
    return exists(this.#copy.key) && this.saved.stamp !== this.#copy.stamp;
  }

  #newCopy(): Copy {
    return { key: `${this.#format.kind}.${token()}`, stamp: "", data: {}, isAuthor: true };
  }

  #reopen(key: string, own: Fields) {
    const { stamp, data } = entryOf(key, own);
    const value = this.#format.parse(data);
    this.#copy = { key, stamp, data, isAuthor: own.isAuthor === true, isWriter: own.isWriter === true };
    // The storage may have had no room for it.
    if (stamp) this.#show(value, data);
    else this.start(value);
  }

  #save(value: T, data = this.#format.serialize(value)) {
    const stamp = token();
    if (!this.#format.isBlank(value) && write("localStorage", this.#copy.key, { stamp, saved: Date.now(), data })) {
      this.#copy = { ...this.#copy, stamp };
      askToPersist();
    }
    this.#copy = { ...this.#copy, isWriter: true };
    this.#show(value, data);
  }

  #show(value: T, data: Fields) {
    this.#copy = { ...this.#copy, data };
    write("sessionStorage", this.#name, this.#copy);
    this.#value.value = value;
  }
}

/** The record of this kind that was saved last, which a new tab opens. */
export const latest = (kind: Kind) => entries(kind).find(({ saved }) => saved > 0);
