import { openPagedCache, type PagedEntry } from "../../io/paged_cache.ts";
import type { WalkReport } from "../policy.ts";
import type { Walk } from "../walk.ts";
import type { CodeIndex } from "./code_index.ts";
import type { IndexOptions } from "./current_records.ts";
import { refresh } from "./refresh.ts";
import { DamagedSegment, type Segment } from "./segment.ts";

/** Raised whenever a file's terms or the form of a segment change. */
const VERSION = 8;
const MAX_CACHE_BYTES = 2 ** 30;

/**
 * Brings the index of the walked files up to date, and calls `use` with it and with what reading the files left out.
 * If a segment turns out to be damaged, its files are indexed anew and `use` is called again.
 */
export async function withIndex<T>(
  walked: Walk,
  options: IndexOptions,
  use: (index: CodeIndex, unread: WalkReport) => T | Promise<T>,
): Promise<T> {
  const switches = [options.hidden, options.noIgnore, options.includeDependencies, options.includeSensitive];
  const cache = await openPagedCache(
    "index",
    JSON.stringify([VERSION, options.corpus?.name, walked.root, switches.map(Boolean)]),
    {
      maxBytes: MAX_CACHE_BYTES,
      // One file is indexed at once, and would make its folder's index look out of date.
      enabled: walked.rootFile ? false : options.cache,
    },
  );
  const damaged = new Set<string>();
  while (true) {
    const entries = cache.openAll();
    try {
      const stored = entries.filter(({ name }) => !damaged.has(name)).map(storedSegment);
      const { index, unread } = await refresh(stored, walked, cache, options);
      return await use(index, unread);
    } catch (error) {
      if (!(error instanceof DamagedSegment)) throw error;
      damaged.add(error.segmentName);
      cache.remove(error.segmentName);
    } finally {
      for (const entry of entries) entry.close();
    }
  }
}

function storedSegment(entry: PagedEntry): Segment {
  function page(at: number): Uint8Array {
    const bytes = entry.page(at);
    if (!bytes) throw new DamagedSegment(entry.name);
    return bytes;
  }
  return { name: entry.name, pageCount: entry.pageCount, page, records: JSON.parse(new TextDecoder().decode(page(0))) };
}
