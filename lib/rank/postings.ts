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
  /** Each text's length in words. */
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
  const termsIn = termFinder(postings);
  const count = (counts: Map<number, number>, at: number): unknown => counts.set(at, (counts.get(at) ?? 0) + 1);

  let above: string[] = [];
  texts.forEach((item, at) => {
    const continues = item.group !== undefined && item.group === texts[at - 1]?.group;
    groupStarts[at] = continues ? groupStarts[at - 1] : at;
    if (!continues) above = wordsOf(nearHeadings(item)).flatMap(termsIn).filter(Boolean);
    for (const term of above) count(postings.get(term)!.inHeadings, at);
    const words = wordsOf(item.text);
    // Scripts without spaces have few, long words.
    lengths[at] = Math.max(words.length, item.text.length / 8) + 1;
    let before = OTHER;
    for (const word of words) {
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

/** Gives a word's terms, with `OTHER` for those that are not wanted. */
function termFinder(wanted: Map<string, unknown>): (word: string) => string[] {
  // Stemming is slow and changes only a word's end, so most words can be ruled out by not holding any term's start.
  const starts = [...wanted.keys()].map((term) =>
    term.slice(0, Math.min(3, Math.ceil(term.length / 2))).replace(/\W/g, ".")
  );
  const mayMatch = new RegExp(["\\W|_", ...new Set(starts)].join("|"), "i");
  const other = [OTHER];
  return remembering(Infinity, (word): string[] => {
    if (mayMatch.test(word)) return termsOfWord(word).map((term) => wanted.has(term) ? term : OTHER);
    return isStopWord(word.toLowerCase()) ? [] : other;
  });
}
