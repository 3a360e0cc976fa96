import { AnswerCache } from "./answer_cache.ts";
import { estimateJevTokens, REQUEST_OVERHEAD_TOKENS } from "./estimate.ts";
import { type Request, requestBody } from "./exchange.ts";
import type { Endpoint } from "../settings/jev_providers.ts";
import type { CommonOptions } from "../settings/options.ts";
import { type Answers, JevError, type Questions, type Reply, type State } from "./question.ts";
import { type Patience, Traffic } from "./traffic.ts";

export interface JevOptions extends Pick<CommonOptions, "maxJevTokens" | "concurrency" | "cache" | "signal"> {
  /** Live requests, retries included; no limit unless given. */
  maxRequests?: number;
  /** For callers that will not fall back, and so would rather wait. */
  patient?: boolean;
}

/** What a command asked of Jev. */
export interface JevUsage {
  /** Billed in this run. */
  inputTokens: number;
  /** Saved by the cache. */
  cachedInputTokens: number;
  /** Requests that were answered, live or from the cache. */
  requests: number;
  /** The versions that answered, sorted. */
  models: string[];
}

export const DEFAULT_MAX_JEV_TOKENS = 400_000;
const QUICK: Patience = { silenceMs: 4000, attempts: 3, maxWaitMs: 2000 };
const PATIENT: Patience = { silenceMs: 60_000, attempts: 5, maxWaitMs: 20_000 };

/** One command's use of Jev. Everything that it sends has its secrets masked. */
export class Jev {
  readonly usage: JevUsage = { inputTokens: 0, cachedInputTokens: 0, requests: 0, models: [] };
  /** Why the server would not take some text, which stays unjudged: its firewall, or its size limit. */
  refusal?: JevError;
  /** The limit that kept a request from being sent, if any did. */
  limitReached?: "tokens" | "requests";
  /** The limit less what has been spent, or is set aside for requests under way. */
  tokensLeft: number;

  #failure?: JevError;
  #requestsLeft: number;
  #traffic: Traffic;
  #cache: AnswerCache;
  #signal?: AbortSignal;
  #closed = false;
  /** Keeps requests in the order of the calls while they are masked and looked up in the cache. */
  #turn: Promise<unknown> = Promise.resolve();
  #firstReply?: Promise<unknown>;
  #stop = (): void => {
    this.#closed = true;
    this.#traffic.stop(this.#signal?.reason);
  };

  constructor(private endpoint: Endpoint, options: JevOptions = {}) {
    this.tokensLeft = (options.maxJevTokens ?? DEFAULT_MAX_JEV_TOKENS) || Infinity;
    this.#requestsLeft = options.maxRequests ?? Infinity;
    this.#traffic = new Traffic(endpoint, options.concurrency ?? 32, options.patient ? PATIENT : QUICK);
    this.#cache = new AnswerCache(endpoint, options.cache ?? true);
    this.#signal = options.signal;
    this.#signal?.addEventListener("abort", this.#stop);
  }

  /** The first failure that cost an answer. A limit is none, nor is a refused text if any other was judged. */
  get failure(): JevError | undefined {
    return this.#failure ?? (this.usage.requests === 0 ? this.refusal : undefined);
  }

  /**
   * The answers, or undefined if there are none: see `failure`, `refusal`, `limitReached` and your signal. If the caller
   * `canSplit` the request, a refusal of its text is not recorded, and gives "split".
   */
  ask(state: State, questions: Questions): Promise<Answers | undefined>;
  ask(state: State, questions: Questions, canSplit: boolean): Promise<Answers | "split" | undefined>;
  async ask(state: State, questions: Questions, canSplit = false): Promise<Answers | "split" | undefined> {
    try {
      return await this.#answer(state, questions);
    } catch (error) {
      if (this.#closed || this.#signal?.aborted) return undefined;
      if (!(error instanceof JevError)) throw error;
      if (error.fault === "too-large" || error.fault === "firewall") {
        if (canSplit) return "split";
        this.refusal ??= error;
      } else if (error.fault !== "limit") this.#failure ??= error;
    }
  }

  /** Drops the requests still under way, and saves the answers to the cache. */
  async close(): Promise<void> {
    this.#stop();
    this.#signal?.removeEventListener("abort", this.#stop);
    await this.#cache.save();
  }

  async #answer(state: State, questions: Questions): Promise<Answers> {
    this.#signal?.throwIfAborted();
    const [traffic, cache] = [this.#traffic, this.#cache];
    const prepared = requestBody(this.endpoint, state, questions).then(async (body) => ({
      body,
      cached: await cache.read(body),
    }));
    await (this.#turn = Promise.allSettled([this.#turn, prepared]).then(() => {}));
    const { body, cached } = await prepared;
    // One live reply shows whether the cached ones are still the current model's.
    if (cached && this.#firstReply) await this.#firstReply;
    if (cached && cache.isCurrent(cached)) return this.#count(cached, "cachedInputTokens");

    traffic.throwIfStopped();
    const request: Request = { body, questions, estimatedTokens: REQUEST_OVERHEAD_TOKENS + estimateJevTokens(body) };
    if (request.estimatedTokens > this.tokensLeft) throw this.#reach("tokens");
    this.#takeRequest();
    this.tokensLeft -= request.estimatedTokens;
    try {
      const sent = traffic.send(request, () => this.#takeRequest());
      this.#firstReply ??= Promise.allSettled([sent]);
      const reply = await sent;
      this.tokensLeft -= reply.inputTokens;
      cache.add(body, reply);
      return this.#count(reply, "inputTokens");
    } finally {
      this.tokensLeft += request.estimatedTokens;
    }
  }

  #takeRequest(): void {
    if (this.#requestsLeft-- <= 0) throw this.#reach("requests");
  }

  #reach(limit: "tokens" | "requests"): JevError {
    this.limitReached ??= limit;
    return new JevError(`the limit on ${limit} was reached`, "limit");
  }

  #count({ answers, model, inputTokens }: Reply, tally: "inputTokens" | "cachedInputTokens"): Answers {
    this.usage[tally] += inputTokens;
    this.usage.requests++;
    if (!this.usage.models.includes(model)) this.usage.models = [...this.usage.models, model].sort();
    return answers;
  }
}
