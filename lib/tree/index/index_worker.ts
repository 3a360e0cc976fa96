import { serveThread } from "../../io/thread.ts";
import { type Indexed, indexFiles, storeSegment } from "./index_files.ts";
import type { WalkedFile } from "../walk.ts";
import { SegmentBuilder } from "./segment_builder.ts";
import { openShelf, type ShelfPlace } from "./shelf.ts";

/** Source files for the second thread to index. */
export interface IndexRequest {
  root: string;
  files: WalkedFile[];
  place: ShelfPlace;
  includeSensitive?: boolean;
}

serveThread<IndexRequest, Indexed>(async ({ root, files, place, includeSensitive }) => {
  const builder = new SegmentBuilder(), shelf = await openShelf(place);
  const indexed = await indexFiles(root, files, builder, shelf, { includeSensitive });
  await storeSegment(builder, shelf, indexed);
  return indexed;
}, ({ built }) => [...new Set(built.flatMap(({ pages = [] }) => pages.map(({ buffer }) => buffer as ArrayBuffer)))]);
