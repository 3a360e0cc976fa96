import type { Answer } from "../jev/question.ts";
import type { Hit } from "./hits.ts";
import type { Search } from "./search.ts";

/** Jev's levels for a result, lowest first. */
export const USUAL_LEVELS: string[] = [
  "About something else.",
  "On the subject, but thin, written for search engines, or selling something.",
  "A solid source on the subject.",
  "A primary, official or first-hand source. When opinions are sought, a discussion among users is one.",
];

/** Jev's score for each hit, or its answer to `noul`; undefined where it gave none. */
export async function askAboutResults(hits: Hit[], { judge, settings }: Search): Promise<(Answer | undefined)[]> {
  const { noul, rubric = USUAL_LEVELS } = settings;
  const answers = await judge.ask({
    group: "results",
    describe: cardOf,
    isPrivate: (hit) => hit.isPrivate,
    questions: (item) => ({
      result: noul === undefined
        ? { type: "score", instructions: `How good a source is ${item} for \`query\`?`, criteria: rubric }
        : `For the search result ${item}: ${noul}`,
    }),
  }, hits);
  return answers.map((answer) => answer?.result);
}

/** For each pair, whether Jev takes the two for copies of one text. Without an answer they are not. */
export async function confirmCopies(pairs: Hit[][], { judge }: Search): Promise<boolean[]> {
  const answers = await judge.ask({
    group: "pairs",
    describe: ([first, second]) => ({ first: cardOf(first), second: cardOf(second) }),
    isPrivate: (pair) => pair.some((hit) => hit.isPrivate),
    questions: (item) => ({ same: `Are the two results in ${item} copies of one text?` }),
  }, pairs);
  return answers.map((answer) => (answer?.same.value ?? 0) >= 0.5);
}

function cardOf({ url, forJev: { title, snippet } }: Hit): object {
  return { title, url, snippet };
}
