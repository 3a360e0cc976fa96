const TICK_MS = 100;

/**
 * Adds up the time spent waiting since the last answer. It counts in ticks, so that time when this thread was busy
 * (ranking a large page, say) and could not have heard an answer is not held against the server.
 */
export class Silence {
  #spentMs = 0;
  #timer?: ReturnType<typeof setInterval>;

  constructor(private allowedMs: number, private onTooLong: (allowedMs: number) => void) {}

  resume(): void {
    let last = performance.now();
    this.#timer = setInterval(() => {
      this.#spentMs += Math.min(performance.now() - last, 2 * TICK_MS);
      last = performance.now();
      if (this.#spentMs >= this.allowedMs) this.onTooLong(this.allowedMs);
    }, TICK_MS);
  }

  pause(): void {
    clearInterval(this.#timer);
  }

  /** An answer came. A server that was only slow, rather than failing, is given three times as long from now on. */
  break(wasFailing: boolean): void {
    if (!wasFailing) this.allowedMs = Math.max(this.allowedMs, 3 * this.#spentMs);
    this.#spentMs = 0;
  }
}
