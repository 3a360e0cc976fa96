import { idf, saturatedTf } from "../../rank/bm25.ts";

/** BM25 for whole pages. Each of `terms` maps the pages that have one term of the question to its count there. */
export function wordScores(
  terms: Map<string, number>[],
  lengths: Map<string, number>,
  lengthShare: number,
): Map<string, number> {
  const meanLength = [...lengths.values()].reduce((sum, length) => sum + length, 0) / lengths.size || 1;
  const scores = new Map<string, number>();
  for (const counts of terms) {
    for (const [page, count] of counts) {
      const strength = saturatedTf(count, (lengths.get(page) ?? 0) / meanLength, undefined, lengthShare);
      scores.set(page, (scores.get(page) ?? 0) + idf(counts.size, lengths.size) * strength);
    }
  }
  return scores;
}
