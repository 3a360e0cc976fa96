import { type ByteStrings, FIRST_SEED, nextFirstHash, nextSecondHash, SECOND_SEED } from "./byte_strings.ts";
import { DEFINES_EXACTLY, DEFINES_PART, DEFINES_TYPE, DEFINITION, IMPORTS, IN_FOLDER, NAMED } from "./code_terms.ts";
import { IntList } from "./int_list.ts";
import { BYTE_CLASS, WordTerms } from "./word_terms.ts";

/** Where a word stands, which decides the marks of its terms. */
export type Place = "definition" | "type" | "import" | "name" | "folder";

const LINE_FEED = 10;

/** Finds the terms of texts, as numbers. */
export class Vocabulary extends WordTerms {
  readonly definition: number = this.termNumber(DEFINITION);
  #bytes = new Uint8Array(0);
  #marked = new Uint8Array(0);
  #encoder = new TextEncoder();
  #inPlace = new IntList();

  /** Adds to `found` the number and the line of every term of `text`. Returns the last line. */
  scan(text: string, found: IntList): number {
    return this.#scanBytes(this.#encode(text), found, true);
  }

  /** Adds the marked terms of the words of `text`, which stands on `line`. */
  scanMarked(text: string, place: Place, line: number, found: IntList): void {
    const words = this.#inPlace;
    words.length = 0;
    this.#scanBytes(this.#encode(text), words, false);
    for (let at = 0; at < words.length; at++) {
      const word = words.values[at], from = this.listEnds.values[word], to = this.listEnds.values[word + 1];
      if (place === "import") this.#addMarked(IMPORTS, from, Math.min(to, from + 1), line, found);
      else if (place === "name" || place === "folder") {
        this.#addMarked(place === "name" ? NAMED : IN_FOLDER, from, to, line, found);
      } else {
        found.pushPair(this.definition, line);
        found.pushPair(this.#withMark(DEFINES_EXACTLY, this.words, word), line);
        this.#addMarked(DEFINES_PART, to - from > 1 ? from + 1 : from, to, line, found);
        if (place === "type") this.#addMarked(DEFINES_TYPE, from, to, line, found);
      }
    }
  }

  /**
   * The words, a line each, that have no term or whose first term passes `isUsed`: those in ASCII, which decodes several
   * times as fast, and the others. Some are only parts of words.
   */
  wordsWith(isUsed: (term: number) => boolean): Uint8Array[] {
    const { bytes, count, ends: { values: ends } } = this.words,
      lists = this.lists.values,
      listEnds = this.listEnds.values;
    const page = new Uint8Array(ends[count] + count);
    // ASCII fills the page from its start, and the rest from its end.
    let length = 0, rest = page.length;
    for (let word = 0; word < count; word++) {
      if (listEnds[word + 1] > listEnds[word] && !isUsed(lists[listEnds[word]])) continue;
      const start = length;
      let bits = 0;
      for (let at = ends[word]; at < ends[word + 1]; at++) bits |= page[length++] = bytes[at];
      page[length++] = LINE_FEED;
      if (bits < 0x80) continue;
      page.copyWithin(rest -= length - start, start, length);
      length = start;
    }
    return [page.subarray(0, length), page.subarray(rest)];
  }

  #encode(text: string): number {
    if (this.#bytes.length <= text.length * 3) this.#bytes = new Uint8Array(text.length * 3 + 4096);
    const end = this.#encoder.encodeInto(text, this.#bytes).written;
    this.#bytes[end] = 0;
    return end;
  }

  /** Adds each term with its line, or else the number of each word. */
  #scanBytes(end: number, found: IntList, wantsTerms: boolean): number {
    const bytes = this.#bytes, classes = BYTE_CLASS, { words, lists, listEnds } = this;
    let line = 1;
    for (let at = 0; at < end;) {
      let byte = bytes[at];
      if (classes[byte] === 0) {
        if (byte === LINE_FEED) line++;
        at++;
        continue;
      }
      const start = at;
      let first = FIRST_SEED | 0, second = SECOND_SEED | 0;
      do {
        first = nextFirstHash(first, byte);
        second = nextSecondHash(second, byte);
      } while (classes[byte = bytes[++at]] !== 0);
      let word = words.find(first, second);
      if (word < 0) word = this.wordNumber(bytes, start, at);
      if (!wantsTerms) found.push(word);
      else {for (let term = listEnds.values[word]; term < listEnds.values[word + 1]; term++) {
          found.pushPair(lists.values[term], line);
        }}
    }
    return line;
  }

  #addMarked(mark: string, from: number, to: number, line: number, found: IntList): void {
    for (let at = from; at < to; at++) found.pushPair(this.#withMark(mark, this.terms, this.lists.values[at]), line);
  }

  /** The term made of a mark and one of `strings`. */
  #withMark(mark: string, { bytes, ends }: ByteStrings, number: number): number {
    const start = ends.values[number], length = 1 + ends.values[number + 1] - start;
    if (this.#marked.length < length) this.#marked = new Uint8Array(length * 2);
    const marked = this.#marked;
    marked[0] = mark.charCodeAt(0);
    for (let at = 1; at < length; at++) marked[at] = bytes[start + at - 1];
    return this.terms.add(marked, 0, length);
  }
}
