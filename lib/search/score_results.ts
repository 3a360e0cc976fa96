import type { Answer } from "../jev/question.ts";
import { askAboutResults, confirmCopies, USUAL_LEVELS } from "./ask_about_results.ts";
import { cutResults, verdictOf } from "./cut_results.ts";
import { absorb, similarPairs } from "./duplicates.ts";
import type { Hit } from "./hits.ts";
import { type Judges, PRIVATE_TEXT } from "./judges.ts";
import type { Settings } from "./settings.ts";
import type { SearchResult } from "./types.ts";

/** Snippets this alike are copies if Jev says so. Without Jev they have to be nearly the same. */
const [SUSPECT_SIMILARITY, SURE_SIMILARITY] = [0.35, 0.8];

/** A result, with what only the search itself needs. */
export interface FoundPage extends Hit, SearchResult {
  /** Its snippet is text from a private address. */
  isPrivate: boolean;
}

/**
 * Scores the found, folds near duplicates and applies the cut. Jev's verdicts come first, best first, and then
 * what it did not judge, in the order that `rankLocally` gives.
 */
export async function scoreResults(
  query: string,
  found: FoundPage[],
  rankLocally: (unjudged: FoundPage[]) => Promise<FoundPage[]>,
  judges: Judges,
  settings: Settings,
): Promise<FoundPage[]> {
  const shareable = found.filter(({ isPrivate }) => !isPrivate || judges.jevTakesPrivate);
  const jev = settings.filter && shareable.length > 0 ? judges.jev : undefined;
  if (judges.jev && shareable.length < found.length) judges.noteReason(PRIVATE_TEXT);
  const [answers, copies] = await Promise.all([
    jev && askAboutResults(jev, query, shareable, settings),
    settings.dedupe ? findCopies(found, jev ? shareable : [], judges) : [],
  ]);
  if (!settings.filter) return withoutCopies(found, copies);

  answers?.forEach((answer, at) => answer && Object.assign(shareable[at], verdictFrom(answer, settings)));
  const judged = found.filter((one) => verdictOf(one) !== undefined).sort((a, b) => verdictOf(b)! - verdictOf(a)!);
  const unjudged = found.filter((one) => verdictOf(one) === undefined);
  if (jev) {
    const problem = judges.checkRound(judged.length > 0);
    if (judged.length === 0) judges.giveUpOnJev(problem);
    else for (const one of unjudged) one.error = shareable.includes(one) ? problem : PRIVATE_TEXT;
  }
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

/** The pairs that are copies of one text. Jev decides for those of `askable`. */
async function findCopies(found: FoundPage[], askable: FoundPage[], { jev }: Judges): Promise<FoundPage[][]> {
  const suspects = similarPairs(found, SUSPECT_SIMILARITY)
    .map(({ pair, similarity }) => ({ pair: pair.map((at) => found[at]), similarity }));
  if (askable.length === 0) return suspects.filter((one) => one.similarity >= SURE_SIMILARITY).map(({ pair }) => pair);
  // A page of near-identical results would otherwise cost a question for every pair.
  const pairs = suspects.sort((a, b) => b.similarity - a.similarity).map(({ pair }) => pair)
    .filter((pair) => pair.every((one) => askable.includes(one))).slice(0, 2 * found.length);
  const confirmed = await confirmCopies(jev!, pairs);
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
