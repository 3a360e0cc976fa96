import { COMMENT_EDGE } from "./code_terms.ts";
import { isCode, kindOf, moduleOf } from "./file_kind.ts";
import { IntList } from "./int_list.ts";
import { landmarksOf } from "./landmarks.ts";
import { eachFile, eachTerm, type FileRecord, linesAt, pageOfTerm, type Segment } from "./segment.ts";
import { VarintWriter } from "./varints.ts";
import { type TermSink, Vocabulary } from "./vocabulary.ts";

const TERMS_PER_PAGE = 24;
/** Past this the vocabulary starts afresh with the next segment, which bounds memory. */
const MAX_WORDS = 600_000;

/** Collects files and makes segments of them, one after another. */
export class SegmentBuilder implements TermSink {
  records: FileRecord[] = [];
  #vocabulary = new Vocabulary();
  // One entry for each occurrence of a term.
  #terms = new IntList();
  #files = new IntList();
  #lines = new IntList();
  #file = 0;

  get occurrences(): number {
    return this.#terms.length;
  }

  get hasManyWords(): boolean {
    return this.#vocabulary.wordCount > MAX_WORDS;
  }

  add(term: number, line: number): void {
    this.#terms.push(term);
    this.#files.push(this.#file);
    this.#lines.push(line);
  }

  addFile(record: Pick<FileRecord, "path" | "stamp" | "digest" | "skip">, text: string): FileRecord {
    this.#file = this.records.length;
    const before = this.occurrences;
    const lineCount = this.#vocabulary.scan(text, "text", 1, this);
    this.records.push({ ...record, kind: kindOf(record.path), lineCount, termCount: this.occurrences - before });
    const { folders, name } = moduleOf(record.path);
    this.#vocabulary.scan(name, "name", 0, this);
    this.#vocabulary.scan(folders.join("/"), "folder", 0, this);
    if (isCode(record.path)) {
      const { names, commentEdges } = landmarksOf(record.path, text);
      for (const { text, place, line } of names) this.#vocabulary.scan(text, place, line, this);
      const edge = this.#vocabulary.numberOf(COMMENT_EDGE);
      for (const line of commentEdges) this.add(edge, line);
    }
    return this.records[this.#file];
  }

  /** Takes over some files of an older segment, without reading them again. */
  absorb(segment: Segment, keep: (record: FileRecord) => boolean): void {
    const numbers = segment.records.map((record) => keep(record) ? this.records.push(record) - 1 : -1);
    if (numbers.every((number) => number < 0)) return;
    for (let at = 1; at < segment.pageCount; at++) {
      const page = segment.page(at);
      eachTerm(page, (text, start, end) => {
        const term = this.#vocabulary.numberOf(text);
        eachFile(page, start, end, (file, count, start) => {
          this.#file = numbers[file];
          if (this.#file >= 0) { for (const line of linesAt(page, start, count)) this.add(term, line); }
        });
      });
    }
  }

  /** The pages of a segment of all that was added since the last call. */
  finish(): { records: FileRecord[]; pages: Uint8Array[] } {
    const { records } = this, { terms } = this.#vocabulary;
    const { starts, files, lines } = this.#byTerm();
    const used: number[] = [];
    for (let term = 0; term < terms.length; term++) if (starts[term + 1] > starts[term]) used.push(term);
    const buckets = Array.from({ length: 1 + Math.floor(used.length / TERMS_PER_PAGE) }, (): number[] => []);
    for (const term of used) buckets[pageOfTerm(terms[term], buckets.length + 1) - 1].push(term);
    const all = new VarintWriter(), piece = new VarintWriter(), steps = new VarintWriter();
    const ends = buckets.map((bucket) => {
      for (const term of bucket) {
        writeOccurrences(files, lines, starts[term], starts[term + 1], piece, steps);
        all.text(terms[term]);
        all.take(piece);
      }
      return all.length;
    });
    const bytes = all.bytes.slice(0, all.length);
    const pages = ends.map((end, at) => bytes.subarray(ends[at - 1] ?? 0, end));
    this.records = [];
    this.#terms.length = this.#files.length = this.#lines.length = 0;
    if (this.hasManyWords) this.#vocabulary = new Vocabulary();
    return { records, pages: [new TextEncoder().encode(JSON.stringify(records)), ...pages] };
  }

  /** A counting sort, which keeps each term's occurrences in the order of their files and lines. */
  #byTerm(): { starts: Int32Array; files: Int32Array; lines: Int32Array } {
    const { length, values: terms } = this.#terms,
      unsortedFiles = this.#files.values,
      unsortedLines = this.#lines.values;
    const starts = new Int32Array(this.#vocabulary.terms.length + 1);
    for (let at = 0; at < length; at++) starts[terms[at] + 1]++;
    for (let term = 1; term < starts.length; term++) starts[term] += starts[term - 1];
    const next = starts.slice(), files = new Int32Array(length), lines = new Int32Array(length);
    for (let at = 0; at < length; at++) {
      const to = next[terms[at]]++;
      files[to] = unsortedFiles[at];
      lines[to] = unsortedLines[at];
    }
    return { starts, files, lines };
  }
}

function writeOccurrences(
  files: Int32Array,
  lines: Int32Array,
  start: number,
  end: number,
  piece: VarintWriter,
  steps: VarintWriter,
): void {
  for (let at = start, previous = 0; at < end;) {
    const file = files[at], first = at;
    for (let line = 0; at < end && files[at] === file; line = lines[at++]) steps.number(lines[at] - line);
    piece.number(file - previous);
    piece.number(at - first);
    piece.take(steps);
    previous = file;
  }
}
