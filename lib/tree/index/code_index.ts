import {
  type CheckedSegment,
  eachFile,
  eachTerm,
  type FileRecord,
  linesAt,
  pageOfTerm,
  type Segment,
  wordsIn,
} from "./segment.ts";

/** The files that hold a term. It stays valid after its index is closed. */
export class Postings {
  /** Places in the index's `files`, ascending. */
  readonly files: number[] = [];
  readonly counts: number[] = [];
  /** Each page that they come from, and the first place that it gave. */
  #pages: { page: Uint8Array; from: number }[] = [];
  #starts: number[] = [];

  add(file: number, count: number, page: Uint8Array, start: number): void {
    if (this.#pages.at(-1)?.page !== page) this.#pages.push({ page, from: this.files.length });
    this.files.push(file);
    this.counts.push(count);
    this.#starts.push(start);
  }

  countIn(file: number): number {
    const at = this.#placeOf(file);
    return at < 0 ? 0 : this.counts[at];
  }

  /** The line of each occurrence in a file, in order. */
  linesIn(file: number): number[] {
    const at = this.#placeOf(file);
    return at < 0
      ? []
      : linesAt(this.#pages.findLast(({ from }) => from <= at)!.page, this.#starts[at], this.counts[at]);
  }

  #placeOf(file: number): number {
    let low = 0, high = this.files.length;
    while (low < high) {
      const middle = low + high >> 1;
      if (this.files[middle] < file) low = middle + 1;
      else high = middle;
    }
    return low < this.files.length && this.files[low] === file ? low : -1;
  }
}

/** The searchable files of a root as they are now, over segments that may also hold older versions. */
export class CodeIndex {
  readonly files: FileRecord[] = [];
  #parts: { segment: Segment; places: number[] }[];
  #words: string[] | undefined;
  #found = new Map<string, Postings>();

  constructor(segments: CheckedSegment[]) {
    this.#parts = segments.map(({ segment, isCurrent }) => ({
      segment,
      places: segment.records.map((record, at) => isCurrent[at] && !record.skip ? this.files.push(record) - 1 : -1),
    }));
  }

  /**
   * The distinct words of the tree, as written, that hold `fragment` in any letter case. A word is a run of letters,
   * digits, `_` and all that is beyond ASCII. Some are only parts of identifiers, or from older versions of a file.
   */
  wordsContaining(fragment: string, { acrossUnderscores = false } = {}): string[] {
    this.#words ??= this.#parts.flatMap(({ segment }) => wordsIn(segment));
    const letters = [...fragment.replace(/[^\w\P{ASCII}]/gu, "\0")];
    const pattern = new RegExp(`${letters.join(acrossUnderscores ? "_?" : "")}[^\n]*`, "gi");
    const found = new Set<string>();
    for (const words of this.#words) {
      for (const { 0: rest, index } of words.matchAll(pattern)) {
        found.add(words.slice(words.lastIndexOf("\n", index) + 1, index + rest.length));
      }
    }
    return [...found];
  }

  /** Reads one page of each segment. */
  postings(term: string): Postings {
    const known = this.#found.get(term);
    if (known) return known;
    const postings = new Postings(), bytes = new TextEncoder().encode(term);
    for (const { segment, places } of this.#parts) {
      const page = segment.page(pageOfTerm(bytes, 0, bytes.length, segment.pageCount));
      eachTerm(page, (termStart, termEnd, start, end) => {
        if (termEnd - termStart !== bytes.length || bytes.some((byte, at) => byte !== page[termStart + at])) {
          return false;
        }
        eachFile(page, start, end, (file, count, lines) => {
          if (places[file] >= 0) postings.add(places[file], count, page, lines);
        });
        return true;
      });
    }
    this.#found.set(term, postings);
    return postings;
  }
}
