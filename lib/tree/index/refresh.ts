import type { PagedCache } from "../../io/paged_cache.ts";
import { pace } from "../pace.ts";
import { noteUnread, type WalkReport } from "../policy.ts";
import type { Walk } from "../walk.ts";
import { CodeIndex } from "./code_index.ts";
import { SOURCE_CODE } from "./corpus.ts";
import { currentRecords, type IndexOptions, isSettled } from "./current_records.ts";
import { type FileRecord, hashOf, type Segment } from "./segment.ts";
import { FULL_SEGMENT, SegmentBuilder } from "./segment_builder.ts";

const TINY_SEGMENT = 20_000;

/**
 * Reads the files that no stored segment has as they are now, and stores their segments. There is no list of segments
 * to keep in step: each says which versions of which files it holds, so parallel runs cannot mislead each other.
 */
export async function refresh(
  stored: Segment[],
  walked: Walk,
  cache: PagedCache,
  options: IndexOptions,
): Promise<{ index: CodeIndex; unread: WalkReport }> {
  const { current, missing } = await currentRecords(stored, walked, options);
  const unread: WalkReport = { skipped: {}, problems: [] };
  const builder = new SegmentBuilder([...missing.values()].reduce((sum, { size }) => sum + size, 0));
  const built: Segment[] = [];
  async function store(): Promise<void> {
    const { records, pages } = builder.finish();
    built.push({ name: await cache.write(pages), records, pageCount: pages.length, page: (at) => pages[at] });
  }

  let done = 0;
  const pause = pace(options.signal, () => options.progress?.(`Indexing: ${done} of ${missing.size} files`));
  for (const file of missing.values()) {
    await pause();
    done++;
    const isFresh = !isSettled(file);
    const read = await (options.corpus ?? SOURCE_CODE).read(walked.root, file.path, options), { text, reason } = read;
    if (reason === "unreadable" || reason === "gone") noteUnread(unread, file.path, reason);
    else {
      const digest = isFresh ? hashOf(text) : undefined;
      current.add(builder.addFile({ path: file.path, stamp: file.stamp, digest, skip: reason }, read));
    }
    if (builder.isFull) await store();
  }

  const retired = worthMerging(stored, current, builder.occurrences, Boolean(options.exclude?.length));
  for (const segment of retired) {
    builder.absorb(segment, (record) => current.has(record));
    if (builder.isFull) await store();
  }
  if (builder.records.length > 0) await store();
  for (const { name } of retired) if (!built.some((segment) => segment.name === name)) cache.remove(name!);

  for (const { path, skip } of current) if (skip) noteUnread(unread, path, skip);
  // What the walk says can change while a file does not, so it is never stored.
  const told = new Map(
    walked.files.flatMap(({ path, secondary }) => secondary === undefined ? [] : [[path, secondary]]),
  );
  for (const record of current) if (told.has(record.path)) record.secondary = told.get(record.path) || undefined;
  const segments = [...stored.filter((segment) => !retired.includes(segment)), ...built];
  return { index: new CodeIndex(segments, (record) => current.has(record)), unread };
}

/**
 * The segments that are mostly out of date, and those not much larger than what is being added. So their number grows
 * with the logarithm of the edits, and an edit seldom rewrites a large one.
 */
function worthMerging(stored: Segment[], current: Set<FileRecord>, added: number, isPartial: boolean): Segment[] {
  const sizeOf = (records: FileRecord[]): number => records.reduce((sum, { termCount }) => sum + termCount + 1, 0);
  const sized = stored.map((segment) => ({ segment, size: sizeOf(segment.records) })).sort((a, b) => a.size - b.size);
  return sized.filter(({ segment, size }) => {
    const inUse = sizeOf(segment.records.filter((record) => current.has(record)));
    // The files that this search excludes are of use to the next.
    const isStale = !isPartial && inUse * 2 < size;
    const isSmall = added > 0 && size < Math.min(FULL_SEGMENT / 4, Math.max(TINY_SEGMENT, added * 2));
    if (isStale || isSmall) added += inUse;
    return isStale || isSmall;
  }).map(({ segment }) => segment);
}
