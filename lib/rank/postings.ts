import { remembering } from "../text/remembering.ts";
import { isStopWord, termsOfWord, wordsOf } from "../text/terms.ts";
import { nearHeadings, type Rankable } from "./signals.ts";

/** Where one term stands: its count in each text that has it, and in each such text's headings. */
export interface Postings {
  inText: Map<number, number>;
  inHeadings: Map<number, number>;
}

/** What one pass over the texts finds of the wanted terms. */
export interface TermIndex {
  postings: Map<string, Postings>;
  /** For two wanted terms with a space between, the texts in which only stop words stand between them. */
  pairs: Map<string, Set<number>>;
  /** Each text's length in characters. */
  lengths: Float64Array;
  /** For each text, the first of its group. */
  groupStarts: Int32Array;
}

/** Stands for any term that is not wanted. */
const OTHER = "";

export function indexTerms(terms: string[], texts: Rankable[]): TermIndex {
  const postings = new Map(
    terms.map((term): [string, Postings] => [term, { inText: new Map(), inHeadings: new Map() }]),
  );
  const pairs = new Map<string, Set<number>>();
  const [lengths, groupStarts] = [new Float64Array(texts.length), new Int32Array(texts.length)];
  const mayMatch = startsOf([...postings.keys()]);
  const termsIn = remembering(Infinity, (word) => termsOfWord(word).map((term) => postings.has(term) ? term : OTHER));
  const count = (counts: Map<number, number>, at: number): unknown => counts.set(at, (counts.get(at) ?? 0) + 1);

  let above: string[] = [];
  texts.forEach((item, at) => {
    const continues = item.group !== undefined && item.group === texts[at - 1]?.group;
    groupStarts[at] = continues ? groupStarts[at - 1] : at;
    if (!continues) {
      above = wordsOf(nearHeadings(item)).filter((word) => mayMatch.test(word)).flatMap(termsIn).filter(Boolean);
    }
    for (const term of above) count(postings.get(term)!.inHeadings, at);
    lengths[at] = item.text.length + 1;
    if (!mayMatch.test(item.text)) return;
    let before = OTHER;
    for (const word of wordsOf(item.text)) {
      if (!mayMatch.test(word)) {
        if (before && !isStopWord(word.toLowerCase())) before = OTHER;
        continue;
      }
      for (const term of termsIn(word)) {
        if (term) count(postings.get(term)!.inText, at);
        if (term && before) {
          pairs.set(`${before} ${term}`, (pairs.get(`${before} ${term}`) ?? new Set<number>()).add(at));
        }
        before = term;
      }
    }
  });
  return { postings, pairs, lengths, groupStarts };
}

/**
 * Matches every text that may hold one of the terms, and few others, so that most words need not be stemmed. A stem
 * differs from the start of its word only in a last e, i or (b)le. Ligatures and wide letters are not ruled out.
 */
function startsOf(terms: string[]): RegExp {
  const starts = terms.map((term) =>
    /^\w+$/.test(term) ? [...term.replace(/(?<=b)le?$|(?<=.)[ie]$/, "").slice(0, 6)].join("_*") : "[^\\0-~]"
  );
  return new RegExp([...new Set(starts), "[\\ufb00-\\uff5a]"].join("|"), "i");
}
