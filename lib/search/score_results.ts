import type { Answer } from "../jev/question.ts";
import { askAboutResults, confirmCopies, USUAL_LEVELS } from "./ask_about_results.ts";
import { cutResults, verdictOf } from "./cut_results.ts";
import { absorb, similarPairs } from "./duplicates.ts";
import type { Hit } from "./hits.ts";
import type { Search } from "./search.ts";
import type { Settings } from "./settings.ts";
import type { SearchResult } from "./types.ts";

/** Snippets this alike are copies if Jev says so. Without Jev they have to be nearly the same. */
const [SUSPECT_SIMILARITY, SURE_SIMILARITY] = [0.35, 0.8];

/** A result, with what only the search itself needs. */
export type FoundPage = Hit & SearchResult;

/**
 * Scores the found, folds near duplicates and applies the cut. Jev's verdicts come first, best first, and then
 * what it did not judge, in the order that `rankLocally` gives.
 */
export async function scoreResults(
  found: FoundPage[],
  rankLocally: (unjudged: FoundPage[]) => Promise<FoundPage[]>,
  search: Search,
): Promise<FoundPage[]> {
  const { judge, settings } = search;
  const asksJev = settings.filter && found.some((one) => judge.takes(one));
  const [answers, copies] = await Promise.all([
    asksJev ? askAboutResults(found, search) : [],
    settings.dedupe ? findCopies(found, asksJev, search) : [],
  ]);
  settings.signal?.throwIfAborted();
  if (!settings.filter) return withoutCopies(found, copies);

  answers.forEach((answer, at) => answer && Object.assign(found[at], verdictFrom(answer, settings)));
  const judged = found.filter((one) => verdictOf(one) !== undefined).sort((a, b) => verdictOf(b)! - verdictOf(a)!);
  const unjudged = found.filter((one) => verdictOf(one) === undefined);
  const { reason } = judge.report("result");
  if (judged.length > 0) { for (const one of unjudged) one.error = reason; }
  const results = withoutCopies([...judged, ...unjudged.length ? await rankLocally(unjudged) : []], copies);
  results.filter((one) => verdictOf(one) === undefined).forEach((one, at) => one.rank = at + 1);
  cutResults(results, settings);
  return results.sort((a, b) => Number(b.kept) - Number(a.kept));
}

function verdictFrom(answer: Answer, { noul, rubric = USUAL_LEVELS, verbose }: Settings): Partial<SearchResult> {
  const { value, confidence, probabilities } = answer;
  if (noul !== undefined) return { probability: value };
  return { score: value / (rubric.length - 1) * 10, ...verbose && { confidence, probabilities } };
}

/** The pairs that are copies of one text. */
async function findCopies(found: FoundPage[], asksJev: boolean, search: Search): Promise<FoundPage[][]> {
  const suspects = similarPairs(found, SUSPECT_SIMILARITY)
    .map(({ pair, similarity }) => ({ pair: pair.map((at) => found[at]), similarity }));
  if (!asksJev) return suspects.filter((one) => one.similarity >= SURE_SIMILARITY).map(({ pair }) => pair);
  // A page of near-identical results would otherwise cost a question for every pair.
  const pairs = suspects.sort((a, b) => b.similarity - a.similarity).map(({ pair }) => pair)
    .filter((pair) => pair.every((one) => search.judge.takes(one))).slice(0, 2 * found.length);
  const confirmed = await confirmCopies(pairs, search);
  return pairs.filter((_, at) => confirmed[at]);
}

/** The best of each set of copies takes the others' engines and URLs. */
function withoutCopies(ordered: FoundPage[], pairs: FoundPage[][]): FoundPage[] {
  const keptAs = new Map<FoundPage, FoundPage>();
  for (const one of ordered) {
    const better = pairs.filter((pair) => pair.includes(one)).flat().map((other) => keptAs.get(other)).find(Boolean);
    if (better) absorb(better, one);
    keptAs.set(one, better ?? one);
  }
  return ordered.filter((one) => keptAs.get(one) === one);
}
