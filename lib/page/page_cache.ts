import { openCache } from "../io/cache.ts";
import type { PageResponse } from "../io/page_client.ts";
import { joinBytes } from "../io/read_limited.ts";

/** How long a copy is used without asking the server. */
export const FRESH_MS = 15 * 60_000;
const KEPT_HEADERS = ["content-type", "etag", "last-modified", "cache-control", "refresh"];

export interface StoredPage {
  response: PageResponse;
  ageMs: number;
}

export interface PageCache {
  read(key: string): Promise<StoredPage | undefined>;
  /** Keeps a response, unless it is private or forbids that. */
  write(key: string, response: PageResponse): Promise<void>;
}

/** Whether a copy may be used without asking the server. `max-age=0` is the other way to say `no-cache`. */
export function isFresh({ response, ageMs }: StoredPage): boolean {
  const rules = response.headers.get("cache-control") ?? "";
  return ageMs < FRESH_MS && !/(^|,)\s*(no-cache|max-age="?0+"?)\s*(,|$)/i.test(rules);
}

/** Whether anything of a response, even what was derived from it, may be kept. */
export function allowsStoring(headers: Headers): boolean {
  return !/\bno-store\b/i.test(headers.get("cache-control") ?? "");
}

/** Public pages as they were fetched: a line of JSON, then the body. */
export function openPageCache(enabled: boolean): PageCache {
  const cache = openCache("pages", { version: 1, maxBytes: 256 * 1024 * 1024, enabled });
  return {
    async read(key: string): Promise<StoredPage | undefined> {
      const entry = await cache.read(key);
      if (!entry?.length) return undefined;
      const lineEnd = entry.indexOf(0x0a);
      const { url, headers, storedAt } = JSON.parse(new TextDecoder().decode(entry.subarray(0, lineEnd)));
      const response = {
        url,
        status: 200,
        headers: new Headers(headers),
        body: entry.subarray(lineEnd + 1),
        isPrivate: false,
      };
      return { response, ageMs: Math.abs(Date.now() - storedAt) };
    },
    async write(key: string, { url, headers, body, isPrivate }: PageResponse): Promise<void> {
      if (!enabled || isPrivate) return;
      // An older copy must not outlive the page's change to no-store.
      if (!allowsStoring(headers)) return void (await cache.read(key) && await cache.write(key, new Uint8Array()));
      const kept = [...headers].filter(([name]) => KEPT_HEADERS.includes(name));
      const line = new TextEncoder().encode(JSON.stringify({ url, headers: kept, storedAt: Date.now() }) + "\n");
      await cache.write(key, joinBytes([line, body]));
    },
  };
}
