import { secondaryOf } from "../secondary.ts";
import { COMMENT_EDGE, DEFINITION } from "./code_terms.ts";
import type { IndexedText } from "./corpus.ts";
import { kindOf, moduleOf } from "./file_kind.ts";
import { IntList } from "./int_list.ts";
import {
  eachFile,
  eachTerm,
  type FileRecord,
  FIRST_TERM_PAGE,
  linesAt,
  pageOfTerm,
  type Segment,
  WORDS_PAGE,
} from "./segment.ts";
import { VarintWriter } from "./varints.ts";
import { Vocabulary } from "./vocabulary.ts";

/** Occurrences of terms in a full segment: about 30 MB of source, and 100 MB of memory while it is built. */
export const FULL_SEGMENT = 5_000_000;
/** Past this the vocabulary starts afresh with the next segment, which bounds memory. */
const MAX_WORDS = 1_500_000;
const TERMS_PER_PAGE = 24;
/** In place of a term: the occurrences that follow are in the file whose number comes next. */
const NEXT_FILE = -1;

/** Collects files and makes segments of them, one after another. */
export class SegmentBuilder {
  records: FileRecord[] = [];
  #vocabulary = new Vocabulary();
  /** A term and a line for each occurrence. */
  #found: IntList;

  /** `expectedBytes` of source only sets how much room is made at the start. */
  constructor(expectedBytes = 0) {
    this.#found = new IntList(1024 + Math.min(expectedBytes >>> 1, FULL_SEGMENT * 3));
  }

  get occurrences(): number {
    return this.#found.length / 2;
  }

  get isFull(): boolean {
    return this.occurrences >= FULL_SEGMENT || this.#vocabulary.wordCount > MAX_WORDS;
  }

  addFile(file: Pick<FileRecord, "path" | "stamp" | "digest" | "skip">, read: IndexedText): FileRecord {
    const { text, landmarks, headings = [], title, failure } = read;
    const vocabulary = this.#vocabulary, found = this.#found;
    found.pushPair(NEXT_FILE, this.records.length);
    const before = this.occurrences;
    const lineCount = vocabulary.scan(text, "text", 1, found);
    const termCount = this.occurrences - before, secondary = secondaryOf(file.path, text, lineCount);
    const record = { ...file, kind: kindOf(file.path), secondary, lineCount, termCount, title, failure };
    const { folders, name } = moduleOf(file.path);
    vocabulary.scan(name, "name", 0, found);
    vocabulary.scan(folders.join("/"), "folder", 0, found);
    for (const line of headings) found.pushPair(vocabulary.numberOf(DEFINITION), line);
    if (landmarks) {
      const { names, commentEdges } = landmarks;
      for (const { text, place, line } of names) vocabulary.scan(text, place, line, found);
      const edge = vocabulary.numberOf(COMMENT_EDGE);
      for (const line of commentEdges) found.pushPair(edge, line);
    }
    this.records.push(record);
    return record;
  }

  /** Takes over some files of an older segment, without reading them again. */
  absorb(segment: Segment, keep: (record: FileRecord) => boolean): void {
    const numbers = segment.records.map((record) => keep(record) ? this.records.push(record) - 1 : -1);
    if (numbers.every((number) => number < 0)) return;
    this.#vocabulary.scan(new TextDecoder().decode(segment.page(WORDS_PAGE)), "text", 0, new IntList());
    for (let at = FIRST_TERM_PAGE; at < segment.pageCount; at++) {
      const page = segment.page(at);
      eachTerm(page, (text, start, end) => {
        const term = this.#vocabulary.numberOf(text);
        eachFile(page, start, end, (file, count, start) => {
          if (numbers[file] < 0) return;
          this.#found.pushPair(NEXT_FILE, numbers[file]);
          for (const line of linesAt(page, start, count)) this.#found.pushPair(term, line);
        });
      });
    }
  }

  /** The pages of a segment of all that was added since the last call. */
  finish(): { records: FileRecord[]; pages: Uint8Array[] } {
    const { records } = this, vocabulary = this.#vocabulary;
    const { starts, places } = sortedByTerm(this.#found, vocabulary.limit);
    const used: number[] = [];
    for (let term = 0; term < vocabulary.limit; term++) if (starts[term + 1] > starts[term]) used.push(term);
    const buckets = Array.from({ length: 1 + Math.floor(used.length / TERMS_PER_PAGE) }, (): [number, string][] => []);
    for (const term of used) {
      const text = vocabulary.termOf(term);
      buckets[pageOfTerm(text, buckets.length + FIRST_TERM_PAGE) - FIRST_TERM_PAGE].push([term, text]);
    }
    const all = new VarintWriter(), piece = new VarintWriter(), steps = new VarintWriter();
    const ends = buckets.map((bucket) => {
      for (const [term, text] of bucket) {
        writePlaces(places, starts[term], starts[term + 1], piece, steps);
        all.text(text);
        all.take(piece);
      }
      return all.length;
    });
    const pages = ends.map((end, at) => all.bytes.subarray(ends[at - 1] ?? 0, end));
    const words = vocabulary.wordsWith((term) => starts[term + 1] > starts[term]).join("\n");
    this.records = [];
    this.#found.length = 0;
    if (this.isFull) this.#vocabulary = new Vocabulary();
    return {
      records,
      pages: [...[JSON.stringify(records), words].map((text) => new TextEncoder().encode(text)), ...pages],
    };
  }
}

/** A counting sort. `places` has a file and a line for each occurrence, in their order within each term. */
function sortedByTerm({ values, length }: IntList, termLimit: number): { starts: Int32Array; places: Int32Array } {
  const starts = new Int32Array(termLimit + 1);
  for (let at = 0; at < length; at += 2) if (values[at] !== NEXT_FILE) starts[values[at] + 1] += 2;
  for (let term = 1; term <= termLimit; term++) starts[term] += starts[term - 1];
  const next = starts.slice(), places = new Int32Array(starts[termLimit]);
  for (let at = 0, file = 0; at < length; at += 2) {
    if (values[at] === NEXT_FILE) {
      file = values[at + 1];
      continue;
    }
    const end = next[values[at]] += 2;
    places[end - 2] = file;
    places[end - 1] = values[at + 1];
  }
  return { starts, places };
}

function writePlaces(places: Int32Array, start: number, end: number, piece: VarintWriter, steps: VarintWriter): void {
  for (let at = start, previous = 0; at < end;) {
    const file = places[at], first = at;
    for (let line = 0; at < end && places[at] === file; at += 2) {
      steps.number(places[at + 1] - line);
      line = places[at + 1];
    }
    piece.number(file - previous);
    piece.number(at - first >> 1);
    piece.take(steps);
    previous = file;
  }
}
