import type { Document } from "../../formats/document.ts";
import type { FoundPage } from "../score_results.ts";
import type { PageText } from "../types.ts";
import type { Chunk } from "./chunks.ts";

/** One result's text on its way to the output. */
export interface Source {
  result: FoundPage;
  document: Document;
  chunks: WeighedChunk[];
  /** The result's own record, which each step adds to. */
  page: PageText;
  /** Only its relevant chunks are wanted, even if more would fit. */
  filtered: boolean;
  isPrivate: boolean;
  /** What is derived from it may be cached. */
  mayCache: boolean;
}

export interface WeighedChunk extends Chunk {
  /** Its place in the local ranking of all pages' chunks, from 0. */
  place: number;
  /** The local ranking puts it above the average passage. */
  promising?: boolean;
  /** Jev's probability that it is worth quoting. */
  probability?: number;
  /** The filter dropped it. */
  rejected?: boolean;
}
