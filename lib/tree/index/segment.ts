import type { Secondary } from "../secondary.ts";
import type { FileKind } from "./file_kind.ts";
import { FIRST_SEED, nextFirstHash } from "./byte_strings.ts";
import { VarintReader } from "./varints.ts";

/** What the index knows of a file besides its terms. */
export interface FileRecord {
  path: string;
  /** The walk's stamp when the file was read. */
  stamp: number;
  /** The hash of its text, if it was so fresh then that another edit could get the same stamp. */
  digest?: number;
  kind: FileKind;
  /** Why it ranks last, if it does. */
  secondary?: Secondary;
  lineCount: number;
  termCount: number;
  /** Of a document: its title, and why it could not be read. */
  title?: string;
  failure?: string;
  /** Why its content is not searched. */
  skip?: "binary" | "private_key";
}

/**
 * The index of some files, which never changes. Page 0 lists the files, and the next two their words as written, one a
 * line. The other pages are the buckets of a hash table: each holds terms, and after each term a piece that gives, for
 * every file that has the term, the step from the previous file's number, the count, and a piece with the steps between
 * its lines.
 */
export interface Segment {
  /** Its name in the cache, if it is stored. */
  name?: string;
  records: FileRecord[];
  pageCount: number;
  /** Throws `DamagedSegment`. */
  page(at: number): Uint8Array;
}

/** A segment, and a 1 for each of its records that is true of the file as it is now. */
export interface CheckedSegment {
  segment: Segment;
  isCurrent: Uint8Array;
}

const WORD_PAGES = [1, 2];
export const FIRST_TERM_PAGE = 3;

/** A segment's distinct words, a line each, in a few texts. */
export function wordsIn(segment: Segment): string[] {
  return WORD_PAGES.map((at) => new TextDecoder().decode(segment.page(at)));
}

/** A page failed its checksum. */
export class DamagedSegment extends Error {
  constructor(readonly segmentName: string) {
    super(`The index segment ${segmentName} is damaged.`);
  }
}

/** The page that holds the term whose UTF-8 lies between two bytes. */
export function pageOfTerm(bytes: Uint8Array, start: number, end: number, pageCount: number): number {
  let hash = FIRST_SEED;
  for (let at = start; at < end; at++) hash = nextFirstHash(hash, bytes[at]);
  return FIRST_TERM_PAGE + (hash >>> 1) % (pageCount - FIRST_TERM_PAGE);
}

/** A quick 32-bit hash (FNV-1a). */
export function hashOf(text: string): number {
  let hash = FIRST_SEED;
  for (let at = 0; at < text.length; at++) hash = nextFirstHash(hash, text.charCodeAt(at));
  return hash;
}

/** Calls `visit` with the bounds of each term of a page and of its piece, until it returns true. */
export function eachTerm(
  page: Uint8Array,
  visit: (termStart: number, termEnd: number, start: number, end: number) => boolean | void,
): void {
  const reader = new VarintReader(page);
  while (!reader.done) {
    if (visit(reader.skipPiece(), reader.at, reader.skipPiece(), Math.min(reader.at, page.length))) return;
  }
}

/** Calls `visit` with each file in a term's piece: its number in the segment, the count, and the bounds of its lines. */
export function eachFile(
  page: Uint8Array,
  start: number,
  end: number,
  visit: (file: number, count: number, linesStart: number, linesEnd: number) => void,
): void {
  const reader = new VarintReader(page, start);
  for (let file = 0; reader.at < end;) visit(file += reader.number(), reader.number(), reader.skipPiece(), reader.at);
}

/** The line of each occurrence, in order. */
export function linesAt(page: Uint8Array, at: number, count: number): number[] {
  const reader = new VarintReader(page, at);
  const lines: number[] = [];
  for (let line = 0; lines.length < count && !reader.done;) lines.push(line += reader.number());
  return lines;
}
