import { Failure } from "../../io/failure.ts";
import { retryAfterMs } from "../../io/retry_after.ts";

/** What a provider is asked. */
export interface ProviderQuery {
  query: string;
  count: number;
  /** The provider's base URL, without a trailing slash. */
  base: string;
  key?: string;
}

export interface ProviderRequest {
  url: string;
  method: "GET" | "POST";
  headers: Record<string, string>;
  body?: string;
}

export interface Reply {
  status: number;
  headers: Headers;
  text: string;
}

/** One result as a provider sent it. Nothing in it has been checked. */
export interface RawHit {
  url: unknown;
  title?: unknown;
  /** A short description. */
  snippet?: unknown;
  /** Longer pieces of the page. */
  excerpts?: unknown[];
}

/** One way to call a provider: with a key, or without. Both functions are pure. */
export interface Form {
  /** The base URL, unless the user has to give one. */
  base?: string;
  request(query: ProviderQuery): ProviderRequest;
  /** The results in a reply. Throws a `ProviderRefusal` or another `Failure` for one that holds none. */
  read(reply: Reply): RawHit[] | Promise<RawHit[]>;
}

export interface Provider {
  keyed?: Form;
  keyless?: Form;
  /** Matches a word that it would take for a command. */
  command?: RegExp;
  /** The longest query that it takes. */
  longestQuery?: { chars: number; words?: number };
}

/** A provider asks to be left alone for a while. */
export class ProviderRefusal extends Failure {
  constructor(readonly limit: "rate" | "quota", detail: string, readonly waitMs?: number) {
    super("ProviderRefusal", `${limit === "rate" ? "rate limit reached" : "quota spent"} (${detail})`);
  }
}

export function providerError(message: string): Failure {
  return new Failure("ProviderError", message);
}

export function postJson(url: string, body: unknown, headers: Record<string, string> = {}): ProviderRequest {
  return {
    url,
    method: "POST",
    headers: { "content-type": "application/json", accept: "application/json", ...headers },
    body: JSON.stringify(body),
  };
}

/** Throws for any status but 200, by the meanings that most providers share. */
export function requireSuccess({ status, headers }: Reply, badKey: number[] = []): void {
  if (status === 200) return;
  if (status === 429) throw new ProviderRefusal("rate", "HTTP 429", retryAfterMs(headers));
  if (status === 402) throw new ProviderRefusal("quota", "HTTP 402", retryAfterMs(headers));
  throw providerError(badKey.includes(status) ? `the key was refused (HTTP ${status})` : `HTTP ${status}`);
}
