import { remembering } from "../text/remembering.ts";
import { isStopWord, termsOf, termsOfWord, wordsOf } from "../text/terms.ts";
import { idf, saturatedTf } from "./bm25.ts";
import type { FeatureColumns } from "./linear_model.ts";
import { nearHeadings, type Rankable, shareOfBest } from "./signals.ts";

/**
 * - `words`: BM25 of the text with its headings.
 * - `heading`: the share of the question that its headings hold.
 * - `section`: BM25 of its whole group.
 * - `phrase`: pairs of terms that stand side by side in the question too.
 * - `around`: BM25 of the text and, at half weight, of the two beside it.
 */
export type WordSignals = FeatureColumns<"words" | "heading" | "section" | "phrase" | "around">;

/** Stands for any term that the question does not have. */
const OTHER = -1;

/** Evidence from the question's own terms. */
export function wordSignals(question: string, texts: Rankable[]): WordSignals {
  const asked = termsOf(question);
  const terms = [...new Set(asked)];
  const pairs = new Set(
    asked.slice(1).map((term, at) => terms.indexOf(asked[at]) * terms.length + terms.indexOf(term)),
  );
  const idsIn = termFinder(terms);
  const table = (): Float32Array[] => terms.map(() => new Float32Array(texts.length));
  const [inText, inHeading] = [table(), table()];
  const lengths = new Float64Array(texts.length);
  const pairsIn = new Map<number, Set<number>>();
  /** For each text, the first of its group. */
  const leaders = new Int32Array(texts.length);

  let headingIds: number[] = [];
  texts.forEach((item, at) => {
    leaders[at] = at > 0 && item.group !== undefined && item.group === texts[at - 1].group ? leaders[at - 1] : at;
    if (leaders[at] === at) headingIds = idsIn(nearHeadings(item)).filter((id) => id !== OTHER);
    for (const id of headingIds) inHeading[id][at]++;
    const ids = idsIn(item.text);
    lengths[at] = ids.length + 1;
    for (let place = 0; place < ids.length; place++) {
      if (ids[place] === OTHER) continue;
      inText[ids[place]][at]++;
      const pair = place > 0 && ids[place - 1] !== OTHER ? ids[place - 1] * terms.length + ids[place] : OTHER;
      if (pairs.has(pair)) pairsIn.set(at, (pairsIn.get(at) ?? new Set<number>()).add(pair));
    }
  });

  const blank = (): Float64Array => new Float64Array(texts.length);
  const [words, heading, section, phrase, around, groupLengths] = [
    blank(),
    blank(),
    blank(),
    blank(),
    blank(),
    blank(),
  ];
  lengths.forEach((length, at) => groupLengths[leaders[at]] += length);
  const totalLength = lengths.reduce((sum, length) => sum + length, 0);
  const groups = new Set(leaders).size;
  const weights = terms.map((_, id) => {
    const [own, above, inGroup] = [inText[id], inHeading[id], blank()];
    let holding = 0;
    for (let at = 0; at < texts.length; at++) {
      if (own[at] + above[at] > 0) holding++;
      inGroup[leaders[at]] += own[at] + (leaders[at] === at ? 2 * above[at] : 0);
    }
    if (holding === 0) return 0;
    const weight = idf(holding, texts.length);
    const groupWeight = idf(inGroup.filter(Boolean).length, groups);
    for (let at = 0; at < texts.length; at++) {
      const count = own[at] + above[at];
      words[at] += weight * saturatedTf(count, lengths[at] * texts.length / totalLength, 1, 0.4);
      heading[at] += above[at] > 0 ? weight : 0;
      section[at] += groupWeight *
        saturatedTf(inGroup[leaders[at]], groupLengths[leaders[at]] * groups / totalLength, 1.2, 0.6);
      around[at] += weight * saturatedTf(count + ((own[at - 1] ?? 0) + (own[at + 1] ?? 0)) / 2, 1, 0.8);
    }
    return weight;
  });
  const [rarest, allWeight] = [
    weights.reduce((most, weight) => Math.max(most, weight), 0),
    weights.reduce((sum, weight) => sum + weight, 0),
  ];
  for (const [at, found] of pairsIn) {
    for (const pair of found) {
      phrase[at] += Math.min(weights[Math.floor(pair / terms.length)], weights[pair % terms.length]) / rarest;
    }
  }
  return {
    words: shareOfBest(words),
    heading: heading.map((weight) => weight / (allWeight || 1)),
    section: shareOfBest(section),
    phrase,
    around: shareOfBest(around),
  };
}

/** Gives a text's terms as their places in `terms`. */
function termFinder(terms: string[]): (text: string) => number[] {
  const ids = new Map(terms.map((term, id) => [term, id]));
  // Stemming is slow and changes only a word's end, so most words can be ruled out by not holding any term's start.
  const starts = terms.map((term) => term.slice(0, Math.min(3, Math.ceil(term.length / 2))).replace(/\W/g, "."));
  const mayMatch = new RegExp(["\\W|_", ...starts].join("|"), "i");
  const idsOf = remembering(Infinity, (word): number[] => {
    if (mayMatch.test(word)) return termsOfWord(word).map((term) => ids.get(term) ?? OTHER);
    return isStopWord(word.toLowerCase()) ? [] : [OTHER];
  });
  return (text) => {
    const found: number[] = [];
    for (const word of wordsOf(text)) for (const id of idsOf(word)) found.push(id);
    return found;
  };
}
