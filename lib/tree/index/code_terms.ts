import { termsOfWord, wordsOf } from "../../text/terms.ts";

// Besides its words, a file is indexed under marked terms, which no word can produce.
/** Before a defined name, as written. */
export const DEFINES_EXACTLY = "!";
/** Before each term of a defined name. */
export const DEFINES_PART = "~";
/** Before each term of a defined class or other type. */
export const DEFINES_TYPE = "@";
/** Before the term of a whole word in an import. */
export const IMPORTS = "<";
/** Before each term of a file's name. */
export const NAMED = ".";
/** Before each term of a file's folders. */
export const IN_FOLDER = "/";
/** Stands on each line where a definition starts, and on each heading of a document. */
export const DEFINITION = "^";
/** Stands, in turn, on the first line of a comment and on the first line after it. */
export const COMMENT_EDGE = "#";

export const MAX_WORD_LENGTH = 80;
/** Digits and letters in turn, as in hashes and encoded data. */
const OPAQUE = /^\d+$|\d[a-z]+\d+[a-z]+\d+[a-z]/i;

/** The terms of one word, that of the whole word first. Data is not split: its parts are many and mean nothing. */
export function codeTerms(word: string): string[] {
  return isData(word) ? [word.slice(0, MAX_WORD_LENGTH).toLowerCase()] : termsOfWord(word);
}

function isData(word: string): boolean {
  return word.length > MAX_WORD_LENGTH ? /^\w+$/.test(word) : OPAQUE.test(word);
}

export function codeTermsOf(text: string): string[] {
  return wordsOf(text).flatMap(codeTerms);
}

/** The terms of a text's simple words and of the parts of its compound ones. */
export function partsOf(text: string): string[] {
  return wordsOf(text).map(codeTerms).flatMap((terms) => terms.length > 1 ? terms.slice(1) : terms);
}

/** The one term for all of a name, however its parts are joined: `query-builder` and `QueryBuilder` get the same. */
export function wholeTerm(name: string): string {
  return codeTerms(name.replace(/[.\s-]/g, "_"))[0] ?? "";
}
