import { Failure } from "../io/failure.ts";
import { webUrl } from "../io/http.ts";
import type { GetOptions, PageClient, PageResponse } from "../io/page_client.ts";
import { checkListedHost } from "../io/route.ts";
import { isFresh, type PageCache } from "./page_cache.ts";

/** Markdown where a server offers it; otherwise whatever it would send anyway. */
const MARKDOWN_FIRST = "text/markdown, */*;q=0.9";
const HTML_FIRST = "text/html, */*;q=0.9";
/** What some servers answer when they have the page, but not as Markdown. */
const NO_MARKDOWN_STATUSES = [404, 406];
/** Files such as robots.txt and sitemaps have one form, and are often missing, so one request must do. */
const ONE_FORM = /\.(txt|xml|gz)$/i;
const NETWORK_FAILURES = new Set(["ConnectError", "ProxyError", "ReadTimeout", "ReadError"]);

export interface Download extends PageResponse {
  /** `cache` is a copy that is fresh, or that the server confirmed; `stale` an old one, used because the network failed. */
  from: "network" | "cache" | "stale";
  /** Says that the copy is stale, and how old. */
  note?: string;
  /** Puts it in the cache. Left to the caller, who can tell a real page from a wall. */
  keep(): Promise<void>;
}

export type DownloadOptions = Pick<GetOptions, "signal" | "timeoutMs" | "cookies">;

/** A GET through the page cache. Any status is returned. */
export async function download(
  client: PageClient,
  cache: PageCache,
  written: string,
  options: DownloadOptions,
): Promise<Download> {
  const url = webUrl(written);
  url.hash = "";
  checkListedHost(url);
  const stored = client.isPersonal(url.href) ? undefined : await cache.read(url.href);
  const nothing = (): Promise<void> => Promise.resolve();
  if (stored) checkListedHost(new URL(stored.response.url));
  if (stored && isFresh(stored)) return { ...stored.response, from: "cache", keep: nothing };

  const left = timeLeft(options);
  async function get(conditions: Record<string, string>): Promise<PageResponse> {
    const ask = (accept: string): Promise<PageResponse> =>
      client.get(url.href, { ...left(), headers: { ...conditions, accept } });
    if (ONE_FORM.test(url.pathname)) return ask("*/*");
    const response = await ask(MARKDOWN_FIRST);
    return NO_MARKDOWN_STATUSES.includes(response.status) ? ask(HTML_FIRST) : response;
  }
  const kept = (response: PageResponse, from: Download["from"]): Download => ({
    ...response,
    from,
    keep: () => response.status === 200 ? cache.write(url.href, response) : nothing(),
  });

  const [tag, date] = ["etag", "last-modified"].map((name) => stored?.response.headers.get(name));
  try {
    const fetched = await get({ ...tag && { "if-none-match": tag }, ...date && { "if-modified-since": date } });
    if (!stored || fetched.status !== 304) return kept(fetched, "network");
    // A 304 from where the page has moved to says nothing about our copy.
    if (fetched.url !== stored.response.url) return kept(await get({}), "network");
    const rules = fetched.headers.get("cache-control");
    if (rules) stored.response.headers.set("cache-control", rules);
    return kept({ ...stored.response, isPrivate: fetched.isPrivate }, "cache");
  } catch (error) {
    if (!stored || !(error instanceof Failure) || !NETWORK_FAILURES.has(error.name)) throw error;
    const note = `this is a copy from ${
      describeAge(stored.ageMs)
    } ago, as the page cannot be fetched now (${error.message})`;
    return { ...stored.response, from: "stale", note, keep: nothing };
  }
}

/** Shares one time limit among several requests: each call gives the options with the time that is left. */
export function timeLeft(options: DownloadOptions): () => DownloadOptions {
  if (options.timeoutMs === undefined) return () => options;
  const deadline = performance.now() + options.timeoutMs;
  return () => ({ ...options, timeoutMs: Math.max(100, Math.ceil((deadline - performance.now()) / 100) * 100) });
}

function describeAge(ms: number): string {
  const minutes = Math.round(ms / 60_000);
  if (minutes < 120) return `${minutes} minutes`;
  return minutes < 48 * 60 ? `${Math.round(minutes / 60)} hours` : `${Math.round(minutes / 1440)} days`;
}
