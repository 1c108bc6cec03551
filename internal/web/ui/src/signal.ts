/** Tells listeners that something has happened. */
export class Signal {
  readonly #listeners = new Set<() => void>();

  /** Adds a listener, until the signal to stop if there is one. */
  listen(listener: () => void, until?: AbortSignal): void {
    this.#listeners.add(listener);
    until?.addEventListener("abort", () => this.#listeners.delete(listener));
  }

  send(): void {
    for (const listener of this.#listeners) listener();
  }
}

/** Tells whether a piece of work is still wanted, or a later one has begun. */
export class Latest {
  #begun = 0;

  begin(): () => boolean {
    const mine = ++this.#begun;
    return () => mine === this.#begun;
  }
}
