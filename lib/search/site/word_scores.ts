import { idf, saturatedTf } from "../../rank/bm25.ts";

/** A long page is likelier to hold any answer, so length counts against it less than usual. */
const LENGTH_SHARE = 0.2;

/** BM25 for whole pages. Each of `terms` maps the pages that have one term of the question to its count there. */
export function wordScores(terms: Map<string, number>[], lengths: Map<string, number>): Map<string, number> {
  const meanLength = [...lengths.values()].reduce((sum, length) => sum + length, 0) / lengths.size || 1;
  const scores = new Map<string, number>();
  for (const counts of terms) {
    for (const [page, count] of counts) {
      const strength = saturatedTf(count, (lengths.get(page) ?? 0) / meanLength, undefined, LENGTH_SHARE);
      scores.set(page, (scores.get(page) ?? 0) + idf(counts.size, lengths.size) * strength);
    }
  }
  return scores;
}
