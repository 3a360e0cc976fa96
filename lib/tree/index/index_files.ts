import { pace } from "../pace.ts";
import type { UnreadReason } from "../policy.ts";
import { isSettled } from "../stamp.ts";
import type { WalkedFile } from "../walk.ts";
import { SOURCE_CODE } from "./corpus.ts";
import type { IndexOptions } from "./current_records.ts";
import { hashOf } from "./segment.ts";
import type { SegmentBuilder } from "./segment_builder.ts";
import type { NewSegment, Shelf } from "./shelf.ts";

/** New segments, and the files that gave no text for a reason that may pass. */
export interface Indexed {
  built: NewSegment[];
  unread: [path: string, reason: UnreadReason][];
}

/** Reads files into `builder`, and stores each segment that it fills. The last files stay in it. */
export async function indexFiles(
  root: string,
  files: WalkedFile[],
  builder: SegmentBuilder,
  shelf: Shelf,
  options: IndexOptions,
): Promise<Indexed> {
  const { corpus = SOURCE_CODE, signal, progress } = options;
  const indexed: Indexed = { built: [], unread: [] };
  let done = 0;
  const pause = pace(signal, () => progress?.(`Indexing: ${Math.floor(100 * done / files.length)}%`));
  for (const file of files) {
    await pause();
    done++;
    const isFresh = !isSettled(file.changedAt);
    const read = await corpus.read(root, file.path, options), { text, reason } = read;
    if (reason === "unreadable" || reason === "gone") indexed.unread.push([file.path, reason]);
    else builder.addFile({ ...file, digest: isFresh ? hashOf(text) : undefined, skip: reason }, read);
    if (builder.isFull) await storeSegment(builder, shelf, indexed);
  }
  return indexed;
}

/** Makes a segment of what `builder` holds, if it holds anything. */
export async function storeSegment(builder: SegmentBuilder, shelf: Shelf, { built }: Indexed): Promise<void> {
  if (builder.records.length > 0) built.push(await shelf.store(builder.finish()));
}
