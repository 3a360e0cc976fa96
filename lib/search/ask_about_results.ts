import { askInBatches } from "../judge/batches.ts";
import type { Jev } from "../jev/client.ts";
import type { Answer, Question } from "../jev/question.ts";
import type { Hit } from "./hits.ts";
import type { Settings } from "./settings.ts";

/** Jev's levels for a result, lowest first. */
export const USUAL_LEVELS: string[] = [
  "About something else.",
  "On the subject, but thin, written for search engines, or selling something.",
  "A solid source on the subject.",
  "A primary, official or first-hand source. When opinions are sought, a discussion among users is one.",
];

/** The name of the item at this place in a request's state. Jev tells named items apart better than indexed ones. */
export function itemName(at: number): string {
  return `p${String(at + 1).padStart(2, "0")}`;
}

/** Jev's score for each hit, or its answer to `noul`; undefined where it gave none. */
export async function askAboutResults(
  jev: Jev,
  query: string,
  hits: Hit[],
  { goal, noul, rubric = USUAL_LEVELS }: Settings,
): Promise<(Answer | undefined)[]> {
  const question = (path: string): Question =>
    noul === undefined
      ? { type: "score", instructions: `How good a source is ${path} for ${needOf(goal)}?`, criteria: rubric }
      : { type: "noul", instructions: `For the search result ${path}: ${noul}` };
  const answers = await askInBatches(jev, hits, {
    textOf: ({ title, url, snippet }) => title + url + snippet,
    build: (batch) => ({
      state: { query, goal, results: Object.fromEntries(batch.map((hit, at) => [itemName(at), cardOf(hit)])) },
      questions: batch.map((_, at) => ({ result: question(`\`results.${itemName(at)}\``) })),
    }),
  });
  return answers.map((answer) => answer?.result);
}

/** For each pair, whether Jev takes the two for copies of one text. Without an answer they are not. */
export async function confirmCopies(jev: Jev, pairs: Hit[][]): Promise<boolean[]> {
  const answers = await askInBatches(jev, pairs, {
    textOf: (pair) => JSON.stringify(pair.map(cardOf)),
    build: (batch) => ({
      state: {
        pairs: Object.fromEntries(batch.map(([a, b], at) => [itemName(at), { first: cardOf(a), second: cardOf(b) }])),
      },
      questions: batch.map((_, at) => ({
        same: { type: "noul", instructions: `Are the two results in \`pairs.${itemName(at)}\` copies of one text?` },
      })),
    }),
  });
  return answers.map((answer) => (answer?.same.value ?? 0) >= 0.5);
}

/** How a question refers to what the user wants. */
export function needOf(goal: string | undefined): string {
  return goal ? "`query`, given the searcher's goal" : "`query`";
}

function cardOf({ title, url, snippet }: Hit): object {
  return { title, url, snippet };
}
