/**
 * A search or a review under way. Iterate over it for its news, from the first on, and await `result` for the
 * answer. Both reject if the input was refused or the engine has ended. Leaving the loop early stops the task.
 */
export interface Task<Item, Result> extends AsyncIterable<Item> {
  readonly result: Promise<Result>;
  /** Ends it early. A search still gives a move. */
  stop(): void;
}

export class RunningTask<Item, Result> implements Task<Item, Result> {
  readonly result: Promise<Result>;
  isStopped = false;
  onStop = () => {};
  readonly #items: Item[] = [];
  readonly #waiting: (() => void)[] = [];
  #hasEnded = false;

  constructor(run: (task: RunningTask<Item, Result>) => Promise<Result>) {
    this.result = run(this);
    const end = () => {
      this.#hasEnded = true;
      this.#wake();
    };
    this.result.then(end, end);
  }

  stop(): void {
    if (this.isStopped || this.#hasEnded) return;
    this.isStopped = true;
    this.onStop();
  }

  push(item: Item): void {
    this.#items.push(item);
    this.#wake();
  }

  async *[Symbol.asyncIterator](): AsyncIterator<Item> {
    try {
      for (let next = 0; next < this.#items.length || !this.#hasEnded;) {
        if (next < this.#items.length) yield this.#items[next++] as Item;
        else await new Promise<void>((resolve) => this.#waiting.push(resolve));
      }
      await this.result;
    } finally {
      this.stop();
    }
  }

  #wake(): void {
    for (const resolve of this.#waiting.splice(0)) resolve();
  }
}
