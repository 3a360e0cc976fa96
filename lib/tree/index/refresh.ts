import { startThread } from "../../io/thread.ts";
import { noteUnread, type WalkReport } from "../policy.ts";
import type { WalkedFile } from "../walk.ts";
import { type Indexed, indexFiles, storeSegment } from "./index_files.ts";
import type { IndexRequest } from "./index_worker.ts";
import type { IndexOptions } from "./current_records.ts";
import type { CheckedSegment, FileRecord } from "./segment.ts";
import { FULL_SEGMENT, SegmentBuilder } from "./segment_builder.ts";
import type { Shelf } from "./shelf.ts";

const TINY_SEGMENT = 20_000;
/** Less source than this is indexed before a second thread has warmed up. */
const LEAST_SHARED_BYTES = 4_000_000;
/** What this thread indexes while the second one starts. */
const HEAD_START_BYTES = 1_000_000;
/** What opening a file costs, in bytes indexed. */
const BYTES_A_FILE = 2000;

/**
 * Indexes the missing files, and merges the segments that are worth it. There is no list of segments to keep in step:
 * each says which versions of which files it holds, so parallel runs cannot mislead each other.
 */
export async function refresh(
  { root, checked, missing }: { root: string; checked: CheckedSegment[]; missing: WalkedFile[] },
  shelf: Shelf,
  unread: WalkReport,
  options: IndexOptions,
): Promise<CheckedSegment[]> {
  const half = options.corpus ? missing.length : endOfFirstHalf(missing), files = missing.slice(half);
  const request: IndexRequest = { root, files, place: shelf.place, includeSensitive: options.includeSensitive };
  const thread = files.length > 0
    ? startThread<Indexed>(new URL("./index_worker.ts", import.meta.url), request)
    : undefined;
  const stop = (): void => thread?.stop();
  options.signal?.addEventListener("abort", stop);
  try {
    const builder = new SegmentBuilder();
    const own = await indexFiles(root, missing.slice(0, half), builder, shelf, options);
    const retired = worthMerging(checked, builder.occurrences, options);
    for (const { segment, isCurrent } of retired) {
      builder.absorb(segment, isCurrent);
      if (builder.isFull) await storeSegment(builder, shelf, own);
    }
    await storeSegment(builder, shelf, own);
    const other = await thread?.reply ?? await indexFiles(root, files, builder, shelf, options);
    await storeSegment(builder, shelf, other);

    const built = [...own.built, ...other.built];
    for (const { segment } of retired) {
      if (!built.some(({ name }) => name === segment.name)) shelf.remove(segment.name!);
    }
    for (const [path, reason] of [...own.unread, ...other.unread]) noteUnread(unread, path, reason);
    return checked.filter((one) => !retired.includes(one)).concat(
      built.map(shelf.open).map((segment) => ({ segment, isCurrent: new Uint8Array(segment.records.length).fill(1) })),
    );
  } finally {
    options.signal?.removeEventListener("abort", stop);
    stop();
  }
}

/** How many files this thread takes. The cut depends only on the files, so that every run gives the same order. */
function endOfFirstHalf(files: WalkedFile[]): number {
  const total = files.reduce((sum, { size }) => sum + size + BYTES_A_FILE, 0);
  let taken = 0;
  return total < LEAST_SHARED_BYTES
    ? files.length
    : 1 + files.findIndex(({ size }) => (taken += size + BYTES_A_FILE) >= (total + HEAD_START_BYTES) / 2);
}

/**
 * The segments that are mostly out of date, and those not much larger than what is being added. So their number grows
 * with the logarithm of the edits, and an edit seldom rewrites a large one.
 */
function worthMerging(checked: CheckedSegment[], added: number, { exclude }: IndexOptions): CheckedSegment[] {
  const sizeOf = (records: FileRecord[]): number => records.reduce((sum, { termCount }) => sum + termCount + 1, 0);
  const sized = checked.map((one) => ({ one, size: sizeOf(one.segment.records) })).sort((a, b) => a.size - b.size);
  return sized.filter(({ one: { segment, isCurrent }, size }) => {
    const inUse = sizeOf(segment.records.filter((_, at) => isCurrent[at]));
    // The files that this search excludes are of use to the next.
    const isStale = !exclude?.length && inUse * 2 < size;
    const isSmall = added > 0 && size < Math.min(FULL_SEGMENT / 8, Math.max(TINY_SEGMENT, added * 2));
    if (isStale || isSmall) added += inUse;
    return isStale || isSmall;
  }).map(({ one }) => one);
}
