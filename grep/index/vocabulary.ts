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

/** Where a word stands, which decides its terms. */
export type Place = "text" | "definition" | "type" | "import" | "name" | "folder";

/** Takes the terms that a scan finds. */
export interface TermSink {
  add(term: number, line: number): void;
}

const PLACE_SEEDS: Record<Place, number> = { text: 1, definition: 2, import: 3, name: 4, folder: 5, type: 6 };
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
  readonly terms: string[] = [];
  wordCount = 0;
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

  numberOf(term: string): number {
    let number = this.#numbers.get(term);
    if (number === undefined) this.#numbers.set(term, number = this.terms.push(term) - 1);
    return number;
  }

  /** Gives `sink` every term of `text`, which starts on `line`. Returns the last line. */
  scan(text: string, place: Place, line: number, sink: TermSink): number {
    if (this.#bytes.length <= text.length * 3) this.#bytes = new Uint8Array(text.length * 3 + 4096);
    const bytes = this.#bytes, seed = PLACE_SEEDS[place];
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
      let first = 0x811c9dc5 | 0, second = seed;
      do {
        first = Math.imul(first ^ byte, 0x01000193);
        second = Math.imul(second << 5 | second >>> 27, 0x9e3779b1) + byte | 0;
      } while (IN_WORD[byte = bytes[++at]]);
      const list = this.#slots[this.#slotOf(first, second) + 2] || this.#learn(first, second, start, at, place);
      const lists = this.#lists.values;
      for (let term = list + 1, last = list + lists[list]; term <= last; term++) sink.add(lists[term], line);
    }
    return line;
  }

  #slotOf(first: number, second: number): number {
    const slots = this.#slots, mask = (slots.length / SLOT | 0) - 1;
    for (let probe = first ^ first >>> 15 ^ second;; probe++) {
      const slot = (probe & mask) * SLOT;
      if (slots[slot + 2] === 0 || slots[slot] === first && slots[slot + 1] === second) return slot;
    }
  }

  #learn(first: number, second: number, start: number, end: number, place: Place): number {
    const list = this.#lists.length;
    const terms = termsAt(place, this.#decoder.decode(this.#bytes.subarray(start, end)));
    this.#lists.push(terms.length);
    for (const term of terms) this.#lists.push(this.numberOf(term));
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

function termsAt(place: Place, word: string): string[] {
  const terms = /^\w+$/.test(word) ? codeTerms(word) : codeTermsOf(word);
  if (place === "text") return terms;
  if (place === "name" || place === "folder") return terms.map((term) => (place === "name" ? NAMED : IN_FOLDER) + term);
  const whole = terms.slice(0, 1);
  if (place === "import") return whole.map((term) => IMPORTS + term);
  return [
    DEFINITION,
    ...place === "type" ? terms.map((term) => DEFINES_TYPE + term) : [],
    DEFINES_EXACTLY + word,
    ...whole.map((term) => DEFINES + term),
    ...(terms.length > 1 ? terms.slice(1) : terms).map((term) => DEFINES_PART + term),
  ];
}
