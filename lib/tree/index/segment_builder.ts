import { secondaryOf } from "../secondary.ts";
import { COMMENT_EDGE } from "./code_terms.ts";
import type { IndexedText } from "./corpus.ts";
import { kindOf, moduleOf } from "./file_kind.ts";
import { IntList } from "./int_list.ts";
import { PostingsWriter } from "./postings_writer.ts";
import { packRecords } from "./records.ts";
import { eachFile, eachTerm, type FileRecord, FIRST_TERM_PAGE, type Segment, wordsIn } from "./segment.ts";
import { Vocabulary } from "./vocabulary.ts";

/** Occurrences of terms in a full segment: about 60 MB of source, and 50 MB of memory while it is built. */
export const FULL_SEGMENT = 10_000_000;
/** Past this the vocabulary starts afresh with the next segment, which bounds memory. */
const MAX_WORDS = 500_000;

/** Collects files and makes segments of them, one after another. */
export class SegmentBuilder {
  records: FileRecord[] = [];
  occurrences = 0;
  #vocabulary = new Vocabulary();
  #postings = new PostingsWriter();
  /** A term and a line for each occurrence in the file at hand. */
  #found = new IntList();

  get isFull(): boolean {
    return this.occurrences >= FULL_SEGMENT || this.#vocabulary.words.count > MAX_WORDS;
  }

  addFile(
    { path, stamp, digest, skip }: Pick<FileRecord, "path" | "stamp" | "digest" | "skip">,
    read: IndexedText,
  ): void {
    const { text, landmarks, headings = [], title, failure } = read;
    const vocabulary = this.#vocabulary, found = this.#found;
    found.length = 0;
    const lineCount = vocabulary.scan(text, found), termCount = found.length / 2;
    const { folders, name } = moduleOf(path);
    vocabulary.scanMarked(name, "name", 0, found);
    vocabulary.scanMarked(folders.join("/"), "folder", 0, found);
    for (const { text, place, line } of landmarks?.names ?? []) vocabulary.scanMarked(text, place, line, found);
    const edge = vocabulary.termNumber(COMMENT_EDGE);
    for (const line of landmarks?.commentEdges ?? []) found.pushPair(edge, line);
    for (const line of headings) found.pushPair(vocabulary.definition, line);
    this.occurrences += found.length / 2;
    this.#postings.addFile(this.records.length, found, vocabulary.terms.count);
    const secondary = secondaryOf(path, text, lineCount);
    this.records.push({
      path,
      stamp,
      kind: kindOf(path),
      secondary,
      lineCount,
      termCount,
      digest,
      skip,
      title,
      failure,
    });
  }

  /** Takes over the current files of an older segment, without reading them again. */
  absorb(segment: Segment, isCurrent: Uint8Array): void {
    const numbers = segment.records.map((record, at) => isCurrent[at] ? this.records.push(record) - 1 : -1);
    if (numbers.every((number) => number < 0)) return;
    for (const words of wordsIn(segment)) this.#vocabulary.scan(words, new IntList());
    for (let at = FIRST_TERM_PAGE; at < segment.pageCount; at++) {
      const page = segment.page(at);
      eachTerm(page, (termStart, termEnd, start, end) => {
        const term = this.#vocabulary.terms.add(page, termStart, termEnd);
        eachFile(page, start, end, (file, count, linesStart, linesEnd) => {
          if (numbers[file] < 0) return;
          this.#postings.addPart(term, numbers[file], count, page, linesStart, linesEnd);
          this.occurrences += count;
        });
      });
    }
  }

  /** The pages of a segment of all that was added since the last call. */
  finish(): Uint8Array[] {
    const vocabulary = this.#vocabulary, postings = this.#postings;
    const words = vocabulary.wordsWith((term) => postings.has(term));
    const pages = [packRecords(this.records), ...words].concat(postings.finish(vocabulary.terms));
    this.records = [];
    this.occurrences = 0;
    if (this.isFull) this.#vocabulary = new Vocabulary();
    return pages;
  }
}
