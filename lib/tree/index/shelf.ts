import { openPagedCache, type PagedEntry } from "../../io/paged_cache.ts";
import { unpackRecords } from "./records.ts";
import { DamagedSegment, type Segment } from "./segment.ts";

/** Where the segments of one root and policy are kept. */
export interface ShelfPlace {
  group: string;
  enabled?: boolean;
  /** New segments stay in memory too, since reading one back has failed. */
  isUnreliable?: boolean;
}

/** A new segment: its name if it is stored, and its pages if they will not be read back from there. */
export interface NewSegment {
  name?: string;
  pages?: Uint8Array[];
}

/** The stored segments of one place. Reading one may throw `DamagedSegment`. */
export interface Shelf {
  place: ShelfPlace;
  /** All but those named in `damaged`. */
  openAll(damaged: Set<string>): Segment[];
  open(segment: NewSegment): Segment;
  store(pages: Uint8Array[]): Promise<NewSegment>;
  remove(name: string): void;
  /** Closes all that was opened. */
  close(): void;
}

const MAX_CACHE_BYTES = 2 ** 30;

export async function openShelf(place: ShelfPlace): Promise<Shelf> {
  const cache = await openPagedCache("index", place.group, { maxBytes: MAX_CACHE_BYTES, enabled: place.enabled });
  const opened: PagedEntry[] = [];
  return {
    place,
    openAll(damaged) {
      opened.push(...cache.openAll());
      return opened.filter(({ name }) => !damaged.has(name)).map(segmentOf);
    },
    open({ name, pages }) {
      if (pages) return { name, records: unpackRecords(pages[0]), pageCount: pages.length, page: (at) => pages[at] };
      const entry = cache.open(name!);
      if (!entry) throw new DamagedSegment(name!);
      opened.push(entry);
      return segmentOf(entry);
    },
    async store(pages) {
      const name = await cache.write(pages);
      return name && !place.isUnreliable ? { name } : { name, pages };
    },
    remove: cache.remove,
    close: () => opened.splice(0).forEach((entry) => entry.close()),
  };
}

function segmentOf(entry: PagedEntry): Segment {
  function page(at: number): Uint8Array {
    const bytes = entry.page(at);
    if (!bytes) throw new DamagedSegment(entry.name);
    return bytes;
  }
  return { name: entry.name, pageCount: entry.pageCount, page, records: unpackRecords(page(0)) };
}
