import {
  codeTerms,
  codeTermsOf,
  DEFINES,
  DEFINES_EXACTLY,
  DEFINES_PART,
  DEFINES_TYPE,
  DEFINITION,
  IMPORTS,
  IN_FOLDER,
  NAMED,
} from "./code_terms.ts";
import { IntList } from "./int_list.ts";

/** Where a word stands, which decides the marks of its terms. */
export type Place = "text" | "definition" | "type" | "import" | "name" | "folder";

/** The last three bits of a term's number are its mark, so marking a term makes no new string. */
const MARKS = ["", DEFINES_EXACTLY, DEFINES, DEFINES_PART, DEFINES_TYPE, IMPORTS, NAMED, IN_FOLDER];
const [, EXACTLY, WHOLE, PART, TYPE, IMPORT, NAME, FOLDER] = MARKS.keys();
/** Letters, digits, `_` and all that is beyond ASCII. */
const IN_WORD = Uint8Array.from(
  { length: 256 },
  (_, byte) => Number(byte > 127 || /\w/.test(String.fromCharCode(byte))),
);
const LINE_FEED = 10;
/** Two hashes of a word, and where its terms are listed. */
const SLOT = 3;

/**
 * Numbers the terms of texts. Splitting and stemming cost a hundred times as much as reading, so they are done once
 * for each distinct word, which is recognised by 64 bits of hash without making a string of it.
 */
export class Vocabulary {
  wordCount = 0;
  #words: string[] = [];
  #unmarked: string[] = [];
  #numbers = new Map<string, number>();
  #slots = new Int32Array(SLOT << 12);
  /** For each word, the count of its terms and then their numbers. Place 0 stands for an empty slot. */
  #lists = new IntList();
  #bytes = new Uint8Array(0);
  #encoder = new TextEncoder();
  #decoder = new TextDecoder();

  constructor() {
    this.#lists.push(0);
  }

  /** All numbers are below this. */
  get limit(): number {
    return this.#unmarked.length * MARKS.length;
  }

  termOf(number: number): string {
    return MARKS[number & 7] + this.#unmarked[number >> 3];
  }

  numberOf(term: string): number {
    const mark = Math.max(0, MARKS.indexOf(term[0]));
    return this.#numberOfUnmarked(mark ? term.slice(1) : term) + mark;
  }

  /** The words, as written, that have no term or whose first term passes `isUsed`. */
  wordsWith(isUsed: (term: number) => boolean): string[] {
    const lists = this.#lists.values;
    let next = 1;
    return this.#words.filter(() => {
      const list = next;
      next += lists[list] + 1;
      return lists[list] === 0 || isUsed(lists[list + 1]);
    });
  }

  /** Adds to `found` the number and the line of every term of `text`, which starts on `line`. Returns the last line. */
  scan(text: string, place: Place, line: number, found: IntList): number {
    if (this.#bytes.length <= text.length * 3) this.#bytes = new Uint8Array(text.length * 3 + 4096);
    const bytes = this.#bytes, isText = place === "text";
    const end = this.#encoder.encodeInto(text, bytes).written;
    bytes[end] = 0;
    for (let at = 0; at < end;) {
      let byte = bytes[at];
      if (!IN_WORD[byte]) {
        if (byte === LINE_FEED) line++;
        at++;
        continue;
      }
      const start = at;
      let first = 0x811c9dc5 | 0, second = 1;
      do {
        first = Math.imul(first ^ byte, 0x01000193);
        second = Math.imul(second << 5 | second >>> 27, 0x9e3779b1) + byte | 0;
      } while (IN_WORD[byte = bytes[++at]]);
      const list = this.#slots[this.#slotOf(first, second) + 2] || this.#learn(first, second, this.#word(start, at));
      const lists = this.#lists.values;
      if (isText) { for (let term = list + 1; term <= list + lists[list]; term++) found.pushPair(lists[term], line); }
      else this.#addMarked(list, place, start, at, line, found);
    }
    return line;
  }

  #addMarked(list: number, place: Place, start: number, end: number, line: number, found: IntList): void {
    const lists = this.#lists.values, count = lists[list];
    const add = (mark: number, from: number, to: number): void => {
      for (let at = from; at < Math.min(to, count); at++) found.pushPair(lists[list + 1 + at] + mark, line);
    };
    if (place === "import") return add(IMPORT, 0, 1);
    if (place === "name" || place === "folder") return add(place === "name" ? NAME : FOLDER, 0, count);
    found.pushPair(this.#numberOfUnmarked(DEFINITION), line);
    found.pushPair(this.#numberOfUnmarked(this.#word(start, end)) + EXACTLY, line);
    add(WHOLE, 0, 1);
    add(PART, count > 1 ? 1 : 0, count);
    if (place === "type") add(TYPE, 0, count);
  }

  #word(start: number, end: number): string {
    return this.#decoder.decode(this.#bytes.subarray(start, end));
  }

  #numberOfUnmarked(term: string): number {
    let number = this.#numbers.get(term);
    if (number === undefined) this.#numbers.set(term, number = (this.#unmarked.push(term) - 1) * MARKS.length);
    return number;
  }

  #slotOf(first: number, second: number): number {
    const slots = this.#slots, mask = (slots.length / SLOT | 0) - 1;
    for (let probe = first ^ first >>> 15 ^ second;; probe++) {
      const slot = (probe & mask) * SLOT;
      if (slots[slot + 2] === 0 || slots[slot] === first && slots[slot + 1] === second) return slot;
    }
  }

  #learn(first: number, second: number, word: string): number {
    const list = this.#lists.length;
    const terms = /^\w+$/.test(word) ? codeTerms(word) : codeTermsOf(word);
    this.#words.push(word);
    this.#lists.push(terms.length);
    for (const term of terms) this.#lists.push(this.#numberOfUnmarked(term));
    this.#store(first, second, list);
    if (++this.wordCount * 2 * SLOT > this.#slots.length) {
      const old = this.#slots;
      this.#slots = new Int32Array(old.length * 4);
      for (let slot = 0; slot < old.length; slot += SLOT) {
        if (old[slot + 2]) this.#store(old[slot], old[slot + 1], old[slot + 2]);
      }
    }
    return list;
  }

  #store(first: number, second: number, list: number): void {
    const slot = this.#slotOf(first, second);
    this.#slots[slot] = first;
    this.#slots[slot + 1] = second;
    this.#slots[slot + 2] = list;
  }
}
