import { exchange, type Request } from "./exchange.ts";
import type { Endpoint } from "../settings/jev_providers.ts";
import { JevError, type Reply } from "./question.ts";
import { Silence } from "./silence.ts";

export interface Patience {
  /** How long requests may wait, in all, with none of them answered. */
  silenceMs: number;
  attempts: number;
  /** The longest wait before another attempt, whatever Retry-After asks. */
  maxWaitMs: number;
}

const FIRST_WAIT_MS = 200;
const RATE_LIMIT_WAIT_MS = 1000;
/** A rate limit is no fault of the request, which gets this many times the attempts. */
const RATE_LIMIT_LENIENCY = 3;
/** With this many refusals and no answer, it is the client or the question that the server refuses, not a passage. */
const MAX_REFUSALS_IN_A_ROW = 64;

/** One command's requests to one endpoint: how many go at once, when they are tried again, and when to give up. */
export class Traffic {
  #stop = new AbortController();
  #free: number;
  #queue: (() => void)[] = [];
  #active = 0;
  #pausedUntil = 0;
  #hasAnswered = false;
  #refusalsInARow = 0;
  #lastError?: JevError;
  #silence: Silence;

  constructor(private endpoint: Endpoint, concurrency: number, private patience: Patience) {
    this.#free = concurrency;
    this.#silence = new Silence(patience.silenceMs, (waitedMs) => {
      const cause = this.#lastError?.message ?? `no answer in ${Math.round(waitedMs / 1000)} s`;
      this.#giveUp(`retries exhausted (${cause})`);
    });
  }

  /** Ends every request, present and future, with this reason. */
  stop(reason: unknown): void {
    this.#stop.abort(reason);
  }

  throwIfStopped(): void {
    this.#stop.signal.throwIfAborted();
  }

  /** Requests start in the order of the calls. `beforeRetry` may throw to refuse another attempt. */
  async send(request: Request, beforeRetry: () => void): Promise<Reply> {
    if (this.#free-- <= 0) await new Promise<void>((resolve) => this.#queue.push(resolve));
    if (this.#active++ === 0) this.#silence.resume();
    try {
      return await this.#attempt(request, beforeRetry);
    } finally {
      if (--this.#active === 0) this.#silence.pause();
      this.#free++;
      this.#queue.shift()?.();
    }
  }

  async #attempt(request: Request, beforeRetry: () => void): Promise<Reply> {
    const { signal } = this.#stop;
    for (let attempt = 1, notBefore = 0;; attempt++) {
      await this.#waitUntil(() => Math.max(notBefore, this.#pausedUntil));
      try {
        const reply = await exchange(this.endpoint, request, signal);
        this.#silence.break(this.#lastError !== undefined);
        this.#hasAnswered = true;
        this.#lastError = undefined;
        return reply;
      } catch (error) {
        signal.throwIfAborted();
        if (!(error instanceof JevError)) throw error;
        notBefore = performance.now() + this.#waitAfter(error, attempt);
        if (error.fault === "rate-limit") this.#pausedUntil = Math.max(this.#pausedUntil, notBefore);
        beforeRetry();
      }
    }
  }

  /** How long to wait before the next attempt. Throws if there is to be none. */
  #waitAfter(error: JevError, attempt: number): number {
    this.#lastError = error;
    if (error.fault !== "passing" && error.fault !== "rate-limit") {
      if (error.fault === "fatal") this.stop(error);
      else if (++this.#refusalsInARow >= MAX_REFUSALS_IN_A_ROW && !this.#hasAnswered) this.#giveUp(error.message);
      throw error;
    }
    const isRateLimit = error.fault === "rate-limit";
    if (attempt >= this.patience.attempts * (isRateLimit ? RATE_LIMIT_LENIENCY : 1)) {
      const exhausted = new JevError(`retries exhausted (${error.message})`, "passing", error.http);
      // With nothing else under way or ever answered, the fault is the server's rather than this request's.
      if (!this.#hasAnswered && (this.#active === 1 || this.#queue.length > 0)) this.stop(exhausted);
      throw exhausted;
    }
    const usual = isRateLimit ? RATE_LIMIT_WAIT_MS : FIRST_WAIT_MS * 2 ** (attempt - 1) * (1 - Math.random() / 4);
    return Math.min(error.http?.retryAfterMs ?? usual, this.patience.maxWaitMs);
  }

  #giveUp(message: string): void {
    this.stop(new JevError(message, "passing", this.#lastError?.http));
  }

  /** The time may move on while we wait, when another request meets a rate limit. */
  async #waitUntil(time: () => number): Promise<void> {
    const { signal } = this.#stop;
    while (!signal.aborted && time() > performance.now()) {
      const { setTimeout: sleep } = await import("node:timers/promises");
      await sleep(Math.max(1, time() - performance.now()), undefined, { signal }).catch(() => {});
    }
    signal.throwIfAborted();
  }
}
