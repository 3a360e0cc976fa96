import { idf, saturatedTf } from "./bm25.ts";
import type { FeatureColumns } from "./linear_model.ts";
import type { Postings, TermIndex } from "./postings.ts";
import { shareOfBest } from "./signals.ts";

/**
 * - `words`: BM25 of the text with its headings.
 * - `heading`: the share of the terms' IDF that its headings hold.
 * - `section`: BM25 of its whole group.
 * - `around`: BM25 of the text and, at half weight, of the two beside it.
 */
type Bm25Features = FeatureColumns<"words" | "heading" | "section" | "around">;

/** Features from a question's own terms. `phrase` counts the pairs that stand side by side in the question too. */
export function wordFeatures(terms: string[], index: TermIndex): Bm25Features & FeatureColumns<"phrase"> {
  const phrase = new Float64Array(index.lengths.length);
  const idfs = new Map(terms.map((term) => [term, idfOf(index.postings.get(term)!, phrase.length)]));
  const rarest = Math.max(...idfs.values());
  for (const pair of new Set(terms.slice(1).map((term, at) => `${terms[at]} ${term}`))) {
    const weight = Math.min(...pair.split(" ").map((term) => idfs.get(term)!)) / rarest;
    for (const at of index.pairs.get(pair) ?? []) phrase[at] += weight;
  }
  return { ...bm25Features([...idfs.keys()].map((term) => index.postings.get(term)!), index), phrase };
}

export function bm25Features(terms: Postings[], { lengths, groupStarts }: TermIndex): Bm25Features {
  const total = lengths.length;
  const [words, heading, section, around, groupLengths] = Array.from({ length: 5 }, () => new Float64Array(total));
  let [totalLength, groups, totalIdf] = [0, 0, 0];
  for (let at = 0; at < total; at++) {
    groupLengths[groupStarts[at]] += lengths[at];
    totalLength += lengths[at];
    if (groupStarts[at] === at) groups++;
  }
  for (const term of terms) {
    const { inText, inHeadings } = term, weight = idfOf(term, total);
    const [own, inGroup, nearby] = [new Map(inHeadings), new Map<number, number>(), new Map(inHeadings)];
    totalIdf += weight;
    for (const [at, count] of inHeadings) {
      heading[at] += weight;
      if (groupStarts[at] === at) inGroup.set(at, 2 * count);
    }
    for (const [at, count] of inText) {
      add(own, at, count);
      add(inGroup, groupStarts[at], count);
      add(nearby, at, count);
      if (at > 0) add(nearby, at - 1, count / 2);
      if (at + 1 < total) add(nearby, at + 1, count / 2);
    }
    const groupWeight = idf(inGroup.size, groups);
    own.forEach((count, at) => words[at] += weight * saturatedTf(count, lengths[at] * total / totalLength, 1, 0.4));
    nearby.forEach((count, at) => around[at] += weight * saturatedTf(count, 1, 0.8));
    inGroup.forEach((count, at) =>
      section[at] += groupWeight * saturatedTf(count, groupLengths[at] * groups / totalLength, 1.2, 0.6)
    );
  }
  return {
    words: shareOfBest(words),
    heading: heading.map((weight) => weight / (totalIdf || 1)),
    section: shareOfBest(section.map((_, at) => section[groupStarts[at]])),
    around: shareOfBest(around),
  };
}

/** 0 for a term that is nowhere, so that it does not count as the rarest. */
function idfOf({ inText, inHeadings }: Postings, total: number): number {
  let holding = inText.size;
  for (const at of inHeadings.keys()) if (!inText.has(at)) holding++;
  return holding && idf(holding, total);
}

function add(counts: Map<number, number>, at: number, count: number): void {
  counts.set(at, (counts.get(at) ?? 0) + count);
}
