import { Failure } from "../io/failure.ts";
import { webUrl } from "../io/http.ts";
import type { PageClient, PageResponse } from "../io/page_client.ts";
import { checkListedHost } from "../io/route.ts";
import { FRESH_MS, type PageCache } from "./page_cache.ts";

/** Markdown where a server offers it; otherwise whatever it would send anyway. */
const ACCEPT = "text/markdown, */*;q=0.9";
const NETWORK_FAILURES = new Set(["ConnectError", "ProxyError", "ReadTimeout", "ReadError"]);

export interface Download extends PageResponse {
  /** `cache` is a fresh copy; `stale` an old one, used because the network failed. */
  from: "network" | "cache" | "stale";
  /** Says that the copy is stale, and how old. */
  note?: string;
  /** Puts it in the cache. Left to the caller, who can tell a real page from a wall. */
  keep(): Promise<void>;
}

export interface DownloadOptions {
  signal?: AbortSignal;
  timeoutMs?: number;
}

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
  if (stored && stored.ageMs < FRESH_MS) return { ...stored.response, from: "cache", keep: nothing };

  const headers: Record<string, string> = { accept: ACCEPT };
  const [tag, date] = ["etag", "last-modified"].map((name) => stored?.response.headers.get(name));
  if (tag) headers["if-none-match"] = tag;
  if (date) headers["if-modified-since"] = date;
  try {
    const fetched = await client.get(url.href, { ...options, headers });
    const unchanged = stored && fetched.status === 304;
    // A 304 from where the page has moved to says nothing about our copy.
    const response = !unchanged
      ? fetched
      : fetched.url === stored.response.url
      ? { ...stored.response, isPrivate: fetched.isPrivate }
      : await client.get(url.href, { ...options, headers: { accept: ACCEPT } });
    return {
      ...response,
      from: "network",
      keep: () => response.status === 200 ? cache.write(url.href, response) : nothing(),
    };
  } catch (error) {
    if (!stored || !(error instanceof Failure) || !NETWORK_FAILURES.has(error.name)) throw error;
    const note = `this is a copy from ${
      describeAge(stored.ageMs)
    } ago, as the page cannot be fetched now (${error.message})`;
    return { ...stored.response, from: "stale", note, keep: nothing };
  }
}

function describeAge(ms: number): string {
  const minutes = Math.round(ms / 60_000);
  if (minutes < 120) return `${minutes} minutes`;
  return minutes < 48 * 60 ? `${Math.round(minutes / 60)} hours` : `${Math.round(minutes / 1440)} days`;
}
