import { stemmer } from "stemmer";
import { isStopWord } from "../../text/terms.ts";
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
  isData,
  NAMED,
} from "./code_terms.ts";
import { IntList } from "./int_list.ts";

/** Where a word stands, which decides the marks of its terms. */
export type Place = "text" | "definition" | "type" | "import" | "name" | "folder";

const MARKS = [DEFINES, DEFINES_PART, DEFINES_TYPE, IMPORTS, NAMED, IN_FOLDER];
const [WHOLE, PART, TYPE, IMPORT, NAME, FOLDER] = MARKS.keys();
const LOWER = 1, UPPER = 2, UNDERSCORE = 4, BEYOND_ASCII = 5;
/** What each byte is to a word: 3 for a digit, and 0 if it ends one. */
const CLASS = Uint8Array.from(
  { length: 256 },
  (_, byte) =>
    1 + [/[a-z]/, /[A-Z]/, /\d/, /_/, /\P{ASCII}/u].findIndex((form) => form.test(String.fromCharCode(byte))),
);
const LINE_FEED = 10;
/** Two hashes of a word, and where its terms are listed. */
const SLOT = 3;

/**
 * Numbers the terms of texts. Splitting and stemming cost a hundred times as much as reading, so they are done once
 * for each distinct word, which is recognised by 64 bits of hash without making a string of it.
 */
export class Vocabulary {
  #words: string[] = [];
  #terms: string[] = [];
  #numbers = new Map<string, number>();
  /** The numbers of marked terms, by the plain term's number and the mark. */
  #marked = new Map<number, number>();
  #slots = new Int32Array(SLOT << 14);
  /** For each word, the count of its terms and then their numbers. Place 0 stands for an empty slot. */
  #lists = new IntList();
  #bytes = new Uint8Array(0);
  #encoder = new TextEncoder();
  #decoder = new TextDecoder();

  constructor() {
    this.#lists.push(0);
  }

  get wordCount(): number {
    return this.#words.length;
  }

  /** All numbers are below this. */
  get limit(): number {
    return this.#terms.length;
  }

  termOf(number: number): string {
    return this.#terms[number];
  }

  numberOf(term: string): number {
    let number = this.#numbers.get(term);
    if (number === undefined) this.#numbers.set(term, number = this.#terms.push(term) - 1);
    return number;
  }

  /** The words, as written, that have no term or whose first term passes `isUsed`. Some are only parts of words. */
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
      if (!CLASS[byte]) {
        if (byte === LINE_FEED) line++;
        at++;
        continue;
      }
      const start = at;
      let first = 0x811c9dc5 | 0, second = 1;
      do {
        first = Math.imul(first ^ byte, 0x01000193);
        second = Math.imul(second << 5 | second >>> 27, 0x9e3779b1) + byte | 0;
      } while (CLASS[byte = bytes[++at]]);
      const list = this.#slots[this.#slotOf(first, second) + 2] || this.#listOf(start, at);
      const lists = this.#lists.values;
      if (isText) { for (let term = list + 1; term <= list + lists[list]; term++) found.pushPair(lists[term], line); }
      else this.#addMarked(list, place, start, at, line, found);
    }
    return line;
  }

  #addMarked(list: number, place: Place, start: number, end: number, line: number, found: IntList): void {
    const lists = this.#lists.values, count = lists[list];
    const add = (mark: number, from: number, to: number): void => {
      for (let at = from; at < Math.min(to, count); at++) {
        const term = lists[list + 1 + at], key = term * MARKS.length + mark;
        let marked = this.#marked.get(key);
        if (marked === undefined) this.#marked.set(key, marked = this.numberOf(MARKS[mark] + this.#terms[term]));
        found.pushPair(marked, line);
      }
    };
    if (place === "import") return add(IMPORT, 0, 1);
    if (place === "name" || place === "folder") return add(place === "name" ? NAME : FOLDER, 0, count);
    found.pushPair(this.numberOf(DEFINITION), line);
    found.pushPair(this.numberOf(DEFINES_EXACTLY + this.#word(start, end)), line);
    add(WHOLE, 0, 1);
    add(PART, count > 1 ? 1 : 0, count);
    if (place === "type") add(TYPE, 0, count);
  }

  #word(start: number, end: number): string {
    return this.#decoder.decode(this.#bytes.subarray(start, end));
  }

  #slotOf(first: number, second: number): number {
    const slots = this.#slots, mask = (slots.length / SLOT | 0) - 1;
    for (let probe = first ^ first >>> 15 ^ second;; probe++) {
      const slot = (probe & mask) * SLOT;
      if (slots[slot + 2] === 0 || slots[slot] === first && slots[slot + 1] === second) return slot;
    }
  }

  /** Where the terms of the word between two bytes are listed. It is learned if it is new. */
  #listOf(start: number, end: number): number {
    let first = 0x811c9dc5 | 0, second = 1;
    for (let at = start; at < end; at++) {
      first = Math.imul(first ^ this.#bytes[at], 0x01000193);
      second = Math.imul(second << 5 | second >>> 27, 0x9e3779b1) + this.#bytes[at] | 0;
    }
    const known = this.#slots[this.#slotOf(first, second) + 2];
    if (known) return known;
    const word = this.#word(start, end), terms = this.#termsOf(word, start, end), list = this.#lists.length;
    this.#words.push(word);
    this.#lists.push(terms.length);
    for (const term of terms) this.#lists.push(term);
    this.#store(first, second, list);
    if (this.wordCount * 2 * SLOT > this.#slots.length) {
      const old = this.#slots;
      this.#slots = new Int32Array(old.length * 4);
      for (let slot = 0; slot < old.length; slot += SLOT) {
        if (old[slot + 2]) this.#store(old[slot], old[slot + 1], old[slot + 2]);
      }
    }
    return list;
  }

  /** What `codeTerms` gives. Most new words are identifiers made of known parts, which need no stemming again. */
  #termsOf(word: string, start: number, end: number): number[] {
    const edges = partEdges(this.#bytes, start, end);
    if (!edges || edges.length <= 2 || isData(word)) {
      return (edges ? codeTerms(word) : codeTermsOf(word)).map((term) => this.numberOf(term));
    }
    const whole = word.replaceAll("_", "").toLowerCase();
    const terms = isStopWord(whole) ? [] : [this.numberOf(stemmer(whole))];
    for (let at = 0; at < edges.length; at += 2) {
      const list = this.#listOf(edges[at], edges[at + 1]), lists = this.#lists.values;
      if (lists[list] > 0) terms.push(lists[list + 1]);
    }
    return terms;
  }

  #store(first: number, second: number, list: number): void {
    const slot = this.#slotOf(first, second);
    this.#slots[slot] = first;
    this.#slots[slot + 1] = second;
    this.#slots[slot + 2] = list;
  }
}

/** The start and end of each part that `identifierParts` would find. Undefined if the word is not ASCII. */
function partEdges(bytes: Uint8Array, start: number, end: number): number[] | undefined {
  const edges: number[] = [];
  for (let at = start, before = UNDERSCORE; at <= end; at++) {
    const own = at < end ? CLASS[bytes[at]] : UNDERSCORE;
    if (own === BEYOND_ASCII) return undefined;
    const startsWord = own === UPPER && at + 1 < end && CLASS[bytes[at + 1]] === LOWER;
    if (own === before ? startsWord : before !== UPPER || own !== LOWER) {
      if (before !== UNDERSCORE) edges.push(at);
      if (own !== UNDERSCORE) edges.push(at);
    }
    before = own;
  }
  return edges;
}
