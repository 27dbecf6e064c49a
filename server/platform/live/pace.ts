/** Does the work of each key at once, and then at most once in every `ms`. The last that was asked for is never dropped. */
export class Pace {
  readonly #ms: number;
  readonly #resting = new Map<string, { timer: NodeJS.Timeout; next?: () => void }>();

  constructor(ms: number) {
    this.#ms = ms;
  }

  run(key: string, work: () => void): void {
    const resting = this.#resting.get(key);
    if (resting) {
      resting.next = work;
      return;
    }
    const timer = setTimeout(() => {
      const next = this.#resting.get(key)?.next;
      this.#resting.delete(key);
      if (next) this.run(key, next);
    }, this.#ms);
    this.#resting.set(key, { timer });
    work();
  }

  stop(): void {
    for (const { timer } of this.#resting.values()) clearTimeout(timer);
    this.#resting.clear();
  }
}
