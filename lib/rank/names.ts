import { languageOf } from "../text/language.ts";
import { isStopWord } from "../text/terms.ts";

/** Something in a question that has one spelling: an identifier, a number, a quoted string or a proper noun. */
export interface Name {
  text: string;
  /** A source that answers would spell it out. Not so for `500` or `CPU`, which it may put in other words. */
  isDistinctive: boolean;
}

const [MOST_NAMES, LONGEST_NAME] = [32, 200];
const QUOTED =
  /"([^"\n]{2,200})"|`([^`\n]{2,200})`|[“„「«]([^“”」»\n]{2,200})[“”」»]|(?<![\p{L}\p{N}])['‘]([^'’\n]{2,200})['’](?![\p{L}\p{N}])/gu;
const LETTER = "[\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}\\p{M}\\d_]";
/** A word with the marks that join identifiers, paths and numbers, and those that start a flag or path or end a call. */
const TOKEN = new RegExp(
  `(?:(?<![\\w-])--?(?=[a-zA-Z])|(?<!\\S)/)?${LETTER}+(?:(?:[-./@+]|::?|,(?=\\d{3}\\b))${LETTER}+)*(?:\\(\\))?`,
  "gu",
);
/** Numbers that measure or count: 3.5, 1,000, 10GB, 64-bit, 2nd, 1990s. */
const QUANTITY = /^(\d{1,4}|\d+0{3}|\d{1,3}(,\d{3})+)([.:/-]\d{1,2})?(-?\p{L}{1,3}|(-\p{L}+)+)?$/u;
/** An operation of a web API, such as `POST /items/{id}`. */
const OPERATION = /\b(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS) \/[\w/{}:.-]*[\w}]/g;
/** Symbols that stand alone, such as `->>` or `??=`, but for those that are punctuation. */
const OPERATOR = /(?<![^\s`"'])(?![-.?!]+(?!\S))[-.?!:=<>|&@#$%^*+~/]{2,4}(?=[`"']|[,?]?(?!\S))/g;
const DATE = /^\d{4}-\d\d-\d\d$|^\d\d?[./]\d\d?[./]\d{4}$/;
const ABBREVIATION = /^(\p{L}\.)+\p{L}$|^\p{L}\/\p{L}$/u;
/** Capitals that are everyday words, and so have synonyms. */
const EVERYDAY = new Set(
  ("API APIS CLI GUI CPU GPU RAM SSD URL URI FAQ SDK IDE DIY USA USD CEO ETA EOL ASAP TLDR NOT AND ALL ONLY " +
    "README SAAS HTTP HTTPS WI-FI WIFI ENGLISH INTERNET MONDAY TUESDAY WEDNESDAY THURSDAY FRIDAY SATURDAY SUNDAY")
    .split(" "),
);
/** Hardly any English word starts or ends with other consonants than these, as `rsync`, `nginx` and `kubectl` do. */
const ONSET =
  /^([^aeiouy]?|[bcfgkp]l|[bcdfgkptw]r|[cgkprstwz]h|[cpst]hr|[cp]hl|thw|ts|scl|s[cklmnpqtw]|s[cpt]r|s[cp]h|spl|[dt]w|[gkmp]n|ps)[aeiouy]/;
const CODA =
  /[aeiouy]w?([^aeiouy]?|([^aeiouy])\2|[lr][^aeiouy]|[cgpst]h|[lnrt]ch|[dflmnprx]th|[cg]ht|bt|rnt|ngst|lpt|lst|rmth|lfth|[lr]tz|ghth|ngth|[lmr][ps]h|[cfhnpsx]t|[cns]k|m[bnp]|n[cdg]|s[cmp]|[gh][mn]|[mr]pt|nct|[nrd]st|rld|thm|tz)s?$/;

/** The names in a question, each once, in order. */
export function namesIn(question: string): Name[] {
  const isEnglish = (languageOf(question) ?? "English") === "English";
  // In a title, or in shouting, capitals say nothing.
  const capitalsCount = isEnglish && /(^|\s)\p{Ll}/u.test(question);
  const quotes = [...question.matchAll(QUOTED)];
  const names = quotes.map((quote) => quote.slice(1).join("").trim().replace(/(?<=\w)[,.?]$|\(\)$/, ""))
    .filter((text) => /[\p{L}\p{N}]/u.test(text)).map((text): Name => ({ text, isDistinctive: true }));
  for (const pattern of [OPERATION, OPERATOR]) {
    for (const [text] of question.replace(/\?$/, "").matchAll(pattern)) names.push({ text, isDistinctive: false });
  }
  for (const { 0: token, index } of question.matchAll(TOKEN)) {
    if (question.startsWith("n't", index + token.length - 1) || question.startsWith("n’t", index + token.length - 1)) {
      continue;
    }
    const isQuoted = quotes.some((quote) => index > quote.index && index < quote.index + quote[0].length);
    const startsSentence = /(^|[.?!:]\s)\W*$/.test(question.slice(Math.max(0, index - 6), index));
    // "TCP/UDP" and "Redis-backed" hold names, but are none. Three words with hyphens may be a package.
    const words = isIdentifier(token) || /\d/.test(token) ? [token] : token.split(/[-/]/);
    if (words.length > 2) names.push({ text: token, isDistinctive: false });
    for (const word of words) {
      const distinctive = distinctiveness(word, { isEnglish, capitalsCount, startsSentence });
      if (distinctive !== undefined) {
        names.push({ text: word.replace(/\(\)$/, ""), isDistinctive: distinctive && !isQuoted });
      }
    }
  }
  const distinct = [...Map.groupBy(names, ({ text }) => text.toLowerCase()).values()].map(([first]) => first);
  return distinct.filter(({ text }) => text.length <= LONGEST_NAME).slice(0, MOST_NAMES);
}

/** Whether a word is a distinctive name or a plain one; undefined if it is no name. */
function distinctiveness(
  word: string,
  { isEnglish, capitalsCount, startsSentence }: Record<"isEnglish" | "capitalsCount" | "startsSentence", boolean>,
): boolean | undefined {
  if (word.length < 2 || ABBREVIATION.test(word) || isStopWord(word.toLowerCase())) return undefined;
  if (QUANTITY.test(word) || DATE.test(word)) return false;
  const isTelling = word.length > 2 && ![word, word.replace(/s$/, "")].some((form) => EVERYDAY.has(form.toUpperCase()));
  if (/^\p{Lu}+s?$/u.test(word)) return isTelling && capitalsCount && !/^..s$/.test(word);
  if (isIdentifier(word) || /\d|\p{L}\p{Lu}/u.test(word)) return isTelling;
  if (/^\p{Lu}/u.test(word)) return capitalsCount && !startsSentence ? isTelling : undefined;
  return isEnglish && /^[a-z]{4,}$/.test(word) && !(ONSET.test(word) && CODA.test(word)) ? isTelling : undefined;
}

function isIdentifier(token: string): boolean {
  return /^[-/]|[_.:@(]|\/.*\//.test(token);
}
