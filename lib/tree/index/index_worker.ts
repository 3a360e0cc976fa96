import { serveThread } from "../../io/thread.ts";
import { type Indexed, indexFiles, storeSegment } from "./index_files.ts";
import type { WalkedFile } from "../walk.ts";
import { SegmentBuilder } from "./segment_builder.ts";
import { openShelf, type Shelf } from "./shelf.ts";

/** Source files for the second thread to index. */
export interface IndexRequest {
  root: string;
  files: WalkedFile[];
  shelf: Shelf;
  includeSensitive?: boolean;
}

serveThread<IndexRequest, Indexed>(async ({ root, files, shelf, includeSensitive }) => {
  const builder = new SegmentBuilder(), cache = await openShelf(shelf);
  const indexed = await indexFiles(root, files, builder, cache, { includeSensitive });
  await storeSegment(builder, cache, indexed);
  return indexed;
}, ({ built }) => [...new Set(built.flatMap(({ pages }) => pages.map(({ buffer }) => buffer as ArrayBuffer)))]);
