import { setTimeout as sleep } from "node:timers/promises";
import { callEndpoint } from "../io/http.ts";
import { withinTime } from "../io/transport.ts";
import type { Channel } from "./channels.ts";
import { type Hit, hitOf, leadingWords } from "./hits.ts";
import { PROVIDERS } from "./providers/all.ts";
import { ProviderRefusal } from "./providers/provider.ts";

const LARGEST_REPLY = 8 * 1024 * 1024;
/** A refusal that asks for no longer than this is a burst: it is waited out once. */
const BURST_MS = 2000;

export interface Asking {
  count: number;
  timeoutMs: number;
  signal?: AbortSignal;
}

/** One provider's results for a query that `fitQuery` has fitted. Throws a Failure that says why there are none. */
export function askProvider(channel: Channel, query: string, { count, timeoutMs, signal }: Asking): Promise<Hit[]> {
  const { name, form, base, key } = channel;
  const request = form.request({ query, count, base, key });

  async function attempt(signal: AbortSignal): Promise<Hit[]> {
    const { status, headers, body } = await callEndpoint({ ...request, signal, timeoutMs, maxBytes: LARGEST_REPLY });
    const found = await form.read({ status, headers, text: new TextDecoder().decode(body) });
    const hits: Hit[] = [];
    for (const raw of found) {
      const hit = hitOf(raw, name);
      if (hit && hits.push(hit) === count) break;
    }
    return hits;
  }

  return withinTime({ url: base, timeoutMs, signal }, async (signal) => {
    try {
      return await attempt(signal);
    } catch (error) {
      const waitMs = error instanceof ProviderRefusal ? error.waitMs ?? Infinity : Infinity;
      if (waitMs > Math.min(BURST_MS, timeoutMs / 2)) throw error;
      await sleep(waitMs, undefined, { signal });
      return await attempt(signal);
    }
  });
}

/** A one-line query as the provider is sent it: with its commands quoted as words, and cut to its limit. */
export function fitQuery({ name }: Channel, query: string): { sent: string; wasCut: boolean } {
  const { command, longestQuery: { chars = Infinity, words: mostWords = Infinity } = {} } = PROVIDERS[name];
  const words = query.split(" ").map((word) => command?.test(word) ? `"${word}"` : word);
  const sent = leadingWords(words.slice(0, mostWords).join(" "), chars);
  return { sent, wasCut: sent !== words.join(" ") };
}
