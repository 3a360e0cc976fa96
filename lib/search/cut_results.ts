import { USUAL_LEVELS } from "./ask_about_results.ts";
import type { Settings } from "./settings.ts";
import type { SearchResult } from "./types.ts";

/** Sums of probabilities carry rounding errors, and the cut is inclusive. */
const SLACK = 1e-9;
const LEAST_BACKFILLED_PROBABILITY = 0.25;

/** Jev's verdict on a result, on the scale of the cut. */
export function verdictOf({ score, probability }: SearchResult): number | undefined {
  return score ?? probability;
}

/**
 * Sets `kept` and `backfilled` on results that are in order. Those that Jev judged are kept if they reach the cut.
 * A rank is no verdict, so of the others the first `num` are kept.
 */
export function cutResults(results: SearchResult[], settings: Settings): void {
  const { noul, rubric = USUAL_LEVELS, minScore, minResults, num } = settings;
  const oneLevel = 10 / (rubric.length - 1);
  const cut = minScore ?? (noul === undefined ? (rubric.length - 2.2) * oneLevel : 0.5);
  let unjudgedLeft = Math.max(num, minResults);
  for (const result of results) {
    const verdict = verdictOf(result);
    result.kept = verdict === undefined ? unjudgedLeft-- > 0 : verdict + SLACK >= cut;
  }
  const floor = noul === undefined ? Math.floor(oneLevel * 10) / 10 : LEAST_BACKFILLED_PROBABILITY;
  const missing = Math.max(0, minResults - results.filter(({ kept }) => kept).length);
  const nextBest = results.filter((result) => !result.kept && (verdictOf(result) ?? -1) + SLACK >= floor);
  for (const result of nextBest.slice(0, missing)) result.kept = result.backfilled = true;
}
