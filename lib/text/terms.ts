import { stemmer } from "stemmer";

const STOP_WORDS = new Set(
  ("a an and any are as at be been being but by can could did do does doing for from had has have how i if in into is " +
    "it its me my of on or our s should so such t than that the their them then there these they this those to was we " +
    "were what when where which who whom whose why will with would you your").split(" "),
);
const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}ー";
const WORD = new RegExp(`[${UNSPACED}]+|(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}_])+`, "gu");
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`, "u");
/** Most words, which need none of the slower patterns. */
const PLAIN_WORD = /^[A-Za-z][a-z]*$/;
const IDENTIFIER_PART = /\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+|\p{N}+/gu;

/** The words of a text, as written. */
export function wordsOf(text: string): string[] {
  return text.match(/\P{ASCII}/u.test(text) ? WORD : /\w+/g) ?? [];
}

/** The lower-case parts of an identifier: `parseHTTPHeader_v2` gives parse, http, header, v, 2. */
export function identifierParts(word: string): string[] {
  if (PLAIN_WORD.test(word)) return [word.toLowerCase()];
  return (word.match(IDENTIFIER_PART) ?? []).map((part) => part.toLowerCase());
}

export function isStopWord(lowerCaseWord: string): boolean {
  return STOP_WORDS.has(lowerCaseWord);
}

/** The lower-case parts of a word as written: an identifier's, or bigrams in scripts without spaces. */
export function partsOfWord(written: string): string[] {
  if (PLAIN_WORD.test(written)) return [written.toLowerCase()];
  const word = written.normalize("NFKC");
  if (!STARTS_UNSPACED.test(word)) return identifierParts(word);
  const letters = [...word];
  return letters.length === 1 ? letters : letters.slice(1).map((letter, at) => letters[at] + letter);
}

/** The terms that one word is found by: the stems of its parts and, for an identifier, of the whole. */
export function termsOfWord(written: string): string[] {
  const parts = partsOfWord(written);
  const forms = parts.length > 1 && !STARTS_UNSPACED.test(parts[0]) ? [parts.join(""), ...parts] : parts;
  return forms.filter((form) => !STOP_WORDS.has(form)).map((form) => stemmer(form));
}

/** The search terms of a text, in order and with repeats. */
export function termsOf(text: string): string[] {
  return wordsOf(text).flatMap(termsOfWord);
}
