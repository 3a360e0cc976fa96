import { openPagedCache, type PagedCache } from "../../io/paged_cache.ts";

/** Where the segments of one root and policy are kept. */
export interface Shelf {
  group: string;
  enabled?: boolean;
}

const MAX_CACHE_BYTES = 2 ** 30;

export function openShelf({ group, enabled }: Shelf): Promise<PagedCache> {
  return openPagedCache("index", group, { maxBytes: MAX_CACHE_BYTES, enabled });
}
