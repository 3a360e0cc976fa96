import { join } from "node:path";
import { contentHash, DRAFTS, evict } from "./cache.ts";
import { DRAFT_ENDING, listFolder, remove, writeByDraft } from "./files.ts";
import { cacheFolder } from "./folders.ts";

/** A cache entry that is read a page at a time. It never changes: its name comes from its content. */
export interface PagedEntry {
  name: string;
  pageCount: number;
  /** Undefined if the page is damaged. */
  page(at: number): Uint8Array | undefined;
  close(): void;
}

/** A group of paged entries in a bounded folder. Nothing here throws: a damaged or unwritable cache is only a miss. */
export interface PagedCache {
  /** Opens all entries, in the order of their names. They stay readable if another process removes them. */
  openAll(): PagedEntry[];
  open(name: string): PagedEntry | undefined;
  /** Returns the entry's name, or undefined if it could not be stored. */
  write(pages: Uint8Array[]): Promise<string | undefined>;
  remove(name: string): void;
}

// An entry holds 32-bit numbers (the count of pages, then the end and the checksum of each), then the pages.
const NUMBER_BYTES = 4;
const ROW_BYTES = 2 * NUMBER_BYTES;

/** The entries of one `group` (any string, which should hold a format version) in the cache called `name`. */
export async function openPagedCache(
  name: string,
  group: string,
  { maxBytes, enabled = true }: { maxBytes: number; enabled?: boolean },
): Promise<PagedCache> {
  const home = enabled ? cacheFolder() : undefined;
  const prefix = `${(await contentHash(group)).slice(0, 24)}-`;
  const inFolder = <T>(use: (folder: string) => T): T | undefined => {
    try {
      return home ? use(join(home, name)) : undefined;
    } catch {
      return undefined;
    }
  };
  const removeEntry = (entry: string): void => inFolder((folder) => remove(join(folder, entry)));
  const open = (entry: string): PagedEntry | undefined => inFolder((folder) => openEntry(folder, entry));
  return {
    open,
    openAll: () =>
      (inFolder(listFolder) ?? [])
        .filter(({ name, isFile }) => isFile && name.startsWith(prefix))
        .map(({ name }) => name).sort()
        .flatMap((entry) => open(entry) ?? removeEntry(entry) ?? []),
    async write(pages) {
      if (!home) return undefined;
      const bytes = joinPages(pages);
      const entry = prefix + (await contentHash(bytes.subarray(0, tableBytes(pages.length)))).slice(0, 24);
      return inFolder((folder) => {
        writeByDraft(join(folder, entry), bytes, join(home, DRAFTS));
        evict(join(home, DRAFTS), Infinity, DRAFT_ENDING);
        evict(folder, maxBytes);
        return entry;
      });
    },
    remove: removeEntry,
  };
}

function tableBytes(pageCount: number): number {
  return NUMBER_BYTES + pageCount * ROW_BYTES;
}

function joinPages(pages: Uint8Array[]): Uint8Array {
  let end = tableBytes(pages.length);
  const bytes = new Uint8Array(pages.reduce((size, page) => size + page.length, end));
  const table = new DataView(bytes.buffer);
  table.setUint32(0, pages.length);
  pages.forEach((page, at) => {
    bytes.set(page, end);
    table.setUint32(tableBytes(at), end += page.length);
    table.setInt32(tableBytes(at) + NUMBER_BYTES, checksum(page, at, pages.length));
  });
  return bytes;
}

function openEntry(folder: string, name: string): PagedEntry | undefined {
  const file = Deno.openSync(join(folder, name));
  const read = (start: number, end: number): Uint8Array | undefined => {
    try {
      if (end < start || end > file.seekSync(0, Deno.SeekMode.End)) return undefined;
      const bytes = new Uint8Array(end - start);
      file.seekSync(start, Deno.SeekMode.Start);
      for (let filled = 0, got; filled < bytes.length; filled += got) {
        got = file.readSync(bytes.subarray(filled));
        if (!got) return undefined;
      }
      return bytes;
    } catch {
      return undefined;
    }
  };
  const head = read(0, NUMBER_BYTES);
  const pageCount = head ? new DataView(head.buffer).getUint32(0) : 0;
  const rows = pageCount > 0 && read(0, tableBytes(pageCount));
  if (!rows) return void file.close();
  const table = new DataView(rows.buffer);
  return {
    name,
    pageCount,
    page(at) {
      const page = read(at === 0 ? rows.length : table.getUint32(tableBytes(at - 1)), table.getUint32(tableBytes(at)));
      return page && checksum(page, at, pageCount) === table.getInt32(tableBytes(at) + NUMBER_BYTES) ? page : undefined;
    },
    close: () => file.close(),
  };
}

/** After FNV-1a, started from the page's place so that a zeroed or moved page fails too. Web Crypto is asynchronous. */
function checksum(page: Uint8Array, at: number, pageCount: number): number {
  let hash = 0x811c9dc5 ^ at ^ pageCount << 16;
  let byte = 0;
  for (const view = new DataView(page.buffer, page.byteOffset); byte + 4 <= page.length; byte += 4) {
    hash = Math.imul((hash << 13 | hash >>> 19) ^ view.getInt32(byte, true), 0x01000193);
  }
  for (; byte < page.length; byte++) hash = Math.imul(hash ^ page[byte], 0x01000193);
  return hash;
}
