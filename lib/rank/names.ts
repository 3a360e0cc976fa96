import { languageOf } from "../text/language.ts";
import { isStopWord } from "../text/terms.ts";

/** Something in a question that has one spelling: an identifier, a number, a quoted string or a proper noun. */
export interface Name {
  text: string;
  /** A source that answers would spell it out. Not so for `500` or `CPU`, which it may put in other words. */
  isDistinctive: boolean;
}

const MOST_NAMES = 32;
const QUOTED =
  /"([^"\n]{2,200})"|`([^`\n]{2,200})`|[“„「«]([^“”」»\n]{2,200})[“”」»]|(?<![\p{L}\p{N}])['‘]([^'’\n]{2,200})['’](?![\p{L}\p{N}])/gu;
const LETTER = "[\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}\\p{M}\\d_]";
/** A word with the marks that join identifiers, paths and numbers, and those that start a flag or end a call. */
const TOKEN = new RegExp(
  `(?:(?<![\\w-])--?(?=[a-zA-Z]))?${LETTER}+(?:(?:[-./@+]|::?|,(?=\\d{3}\\b))${LETTER}+)*(?:\\(\\))?`,
  "gu",
);
/** Numbers that measure or count: 3.5, 1,000, 10GB, 64-bit, 2nd, 1990s. */
const QUANTITY = /^(\d{1,4}|\d+0{3}|\d{1,3}(,\d{3})+)([.:/-]\d{1,2})?(-?\p{L}{1,3}|(-\p{L}+)+)?$/u;
const ABBREVIATION = /^(\p{L}\.)+\p{L}$|^\p{L}\/\p{L}$/u;
/** Capitals that are everyday words, and so have synonyms. */
const EVERYDAY = new Set(
  ("API APIS CLI GUI CPU GPU RAM SSD URL URI FAQ SDK IDE DIY USA USD CEO ETA EOL ASAP TLDR NOT AND ALL ONLY " +
    "README SAAS WI-FI WIFI ENGLISH INTERNET").split(" "),
);
/** No English word starts or ends with other consonants than these, as `rsync`, `nginx` and `kubectl` do. */
const ONSET =
  /^([^aeiouy]?|[bcfgkp]l|[bcdfgkptw]r|[cgkprstwz]h|[cpst]hr|s[cklmnpqtw]|s[cpt]r|s[cp]h|spl|[dt]w|[gkmp]n|ps)[aeiouy]/;
const CODA =
  /[aeiouy]w?([^aeiouy]?|([^aeiouy])\2|[lr][^aeiouy]|[cgpst]h|[lnrt]ch|[dflmnprx]th|ght|ghth|ngth|[lmr][ps]h|[cfhnpsx]t|[cns]k|m[bnp]|n[cdg]|s[cmp]|[gh][mn]|[mr]pt|nct|[nrd]st|rld|thm|tz)s?$/;

/** The names in a question, each once, in order. */
export function namesIn(question: string): Name[] {
  const isEnglish = (languageOf(question) ?? "English") === "English";
  // In a title, or in shouting, capitals say nothing.
  const capitalsCount = isEnglish && /(^|\s)\p{Ll}/u.test(question);
  const names = new Map<string, Name>();
  const add = (text: string, isDistinctive: boolean): void => {
    if (/[\p{L}\p{N}]/u.test(text) && !names.has(text.toLowerCase())) {
      names.set(text.toLowerCase(), { text, isDistinctive });
    }
  };
  const quotes = [...question.matchAll(QUOTED)];
  for (const quote of quotes) add(quote.slice(1).join("").trim().replace(/(?<=\w)[,.?]$|\(\)$/, ""), true);
  for (const { 0: token, index } of question.matchAll(TOKEN)) {
    const isQuoted = quotes.some((quote) => index > quote.index && index < quote.index + quote[0].length);
    if (/^['’]t\b/.test(question.slice(index + token.length, index + token.length + 3))) continue;
    const startsSentence = /(^|[.?!:]\s)\W*$/.test(question.slice(Math.max(0, index - 6), index));
    // "TCP/UDP" and "Redis-backed" hold names, but are none.
    const parts = isIdentifier(token) || /\d/.test(token) ? [token] : token.split(/[-/]/);
    if (parts.length > 2) add(token, false);
    for (const part of parts) {
      const text = part.replace(/\(\)$/, "");
      const isEveryday = EVERYDAY.has(text.replace(/s$/, "").toUpperCase()) || EVERYDAY.has(text.toUpperCase());
      if (text.length < 2 || ABBREVIATION.test(text) || isStopWord(text.toLowerCase()) && text === part) continue;
      if (QUANTITY.test(text)) add(text, false);
      else if (/^\p{Lu}+s?$/u.test(text)) {
        add(text, capitalsCount && !isQuoted && !isEveryday && /^\p{Lu}{3}/u.test(text));
      } else if (isIdentifier(part) || /\d|\p{L}\p{Lu}/u.test(text)) {
        add(text, !isQuoted && !isEveryday && text.length > 2);
      } else if (/^\p{Lu}/u.test(text) && capitalsCount && !startsSentence) {
        add(text, !isQuoted && !isEveryday && text.length > 2);
      } else if (isEnglish && /^[a-z]{4,}$/.test(text) && !(ONSET.test(text) && CODA.test(text))) add(text, !isQuoted);
    }
  }
  return [...names.values()].slice(0, MOST_NAMES);
}

function isIdentifier(token: string): boolean {
  return /^-|[_.:@(]|\/.*\//.test(token);
}
