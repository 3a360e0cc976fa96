import { stemmer } from "stemmer";
import { isStopWord } from "../../text/terms.ts";
import { ByteStrings } from "./byte_strings.ts";
import { codeTermsOf, MAX_WORD_LENGTH } from "./code_terms.ts";
import { IntList } from "./int_list.ts";

const LOWER = 1, UPPER = 2, DIGIT = 3, UNDERSCORE = 4, BEYOND_ASCII = 5;
/** What each byte is to a word; 0 if it ends one. */
export const BYTE_CLASS: Uint8Array = Uint8Array.from(
  { length: 256 },
  (_, byte) =>
    1 + [/[a-z]/, /[A-Z]/, /\d/, /_/, /\P{ASCII}/u].findIndex((form) => form.test(String.fromCharCode(byte))),
);
/** A word with so many runs of digits may be data, which is not split. */
const DATA_NUMBERS = 3;
/** How the suffixes that Porter's stemmer removes end. Other words are spared its many patterns. */
const MAY_HAVE_SUFFIX = /(?:[esy]|ed|ing|[alu]l|[cglt]i|[eo]r|on|sm|ic|nt|ou)$/;

/**
 * Numbers words and their terms. It gives what `codeTermsOf` gives, but works on bytes, and only once for each distinct
 * word: most new words are identifiers made of known parts, which need no stemming again.
 */
export class WordTerms {
  readonly words: ByteStrings = new ByteStrings();
  readonly terms: ByteStrings = new ByteStrings();
  /** The terms of word n are in `lists` from `listEnds[n]` to `listEnds[n + 1]`. */
  readonly lists: IntList = new IntList();
  readonly listEnds: IntList = new IntList();
  #scratch = new Uint8Array(MAX_WORD_LENGTH + 8);
  #encoder = new TextEncoder();
  #decoder = new TextDecoder();

  constructor() {
    this.listEnds.push(0);
  }

  termNumber(term: string): number {
    const bytes = this.#encoder.encode(term);
    return this.terms.add(bytes, 0, bytes.length);
  }

  /** The number of the word between two bytes, which is learned if it is new. */
  wordNumber(bytes: Uint8Array, start: number, end: number): number {
    const edges = partEdges(bytes, start, end);
    // The parts are learned first, as the lists are in the order of their words.
    const parts: number[] = [];
    for (let at = 0; edges && edges.length > 2 && at < edges.length; at += 2) {
      parts.push(this.#learn(bytes, edges[at], edges[at + 1], true));
    }
    return this.#learn(bytes, start, end, edges !== undefined, parts);
  }

  #learn(bytes: Uint8Array, start: number, end: number, isPlain: boolean, parts?: number[]): number {
    const { lists, listEnds } = this, word = this.words.add(bytes, start, end);
    if (word < listEnds.length - 1) return word;
    if (isPlain) this.#addWhole(bytes, start, end);
    else {for (const term of codeTermsOf(this.#decoder.decode(bytes.subarray(start, end)))) {
        lists.push(this.termNumber(term));
      }}
    for (let at = 0; parts && at < parts.length; at++) {
      const list = listEnds.values[parts[at]];
      if (listEnds.values[parts[at] + 1] > list) lists.push(lists.values[list]);
    }
    listEnds.push(lists.length);
    return word;
  }

  /** Lists the stem of an ASCII word's letters and digits, unless they make a stop word. */
  #addWhole(bytes: Uint8Array, start: number, end: number): void {
    const scratch = this.#scratch, codes: number[] = [];
    for (let at = start; at < end; at++) {
      if (BYTE_CLASS[bytes[at]] !== UNDERSCORE) codes.push(scratch[codes.length] = bytes[at] | 0x20);
    }
    let { length } = codes;
    if (length === 0) return;
    if (BYTE_CLASS[codes[length - 1]] !== DIGIT) {
      const whole = String.fromCharCode.apply(undefined, codes);
      if (isStopWord(whole)) return;
      const stem = MAY_HAVE_SUFFIX.test(whole) ? stemmer(whole) : whole;
      for (length = 0; length < stem.length; length++) scratch[length] = stem.charCodeAt(length);
    }
    this.lists.push(this.terms.add(scratch, 0, length));
  }
}

/** The start and end of each part that `identifierParts` would find. Undefined if the word is not ASCII, or may be data. */
function partEdges(bytes: Uint8Array, start: number, end: number): number[] | undefined {
  if (end - start > MAX_WORD_LENGTH) return undefined;
  const edges: number[] = [];
  for (let at = start, before = UNDERSCORE, numbers = 0; at <= end; at++) {
    const own = at < end ? BYTE_CLASS[bytes[at]] : UNDERSCORE;
    if (own === BEYOND_ASCII || own === DIGIT && before !== DIGIT && ++numbers === DATA_NUMBERS) return undefined;
    const startsWord = own === UPPER && at + 1 < end && BYTE_CLASS[bytes[at + 1]] === LOWER;
    if (own === before ? startsWord : before !== UPPER || own !== LOWER) {
      if (before !== UNDERSCORE) edges.push(at);
      if (own !== UNDERSCORE) edges.push(at);
    }
    before = own;
  }
  return edges;
}
