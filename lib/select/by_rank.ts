import { type Ranking, rankTexts } from "../rank/rank.ts";
import { languageAdvice } from "../text/language.ts";
import type { Passage } from "./passages.ts";
import { rankables } from "./rankable.ts";
import { Basket } from "./basket.ts";
import { nextSections } from "./leads.ts";
import { FILTERED, NO_MATCH, type Reading, referencesNote, type Selection } from "./selection.ts";

/** What one question gets. Ranks cannot tell where the answer ends, so the amount is fixed. */
export const TOKENS_A_QUESTION = 960;
const TOKENS_FOR_NO_MATCH = 300;
/** How many passages may be passed over as too long before the basket counts as full. */
const MOST_PASSED_OVER = 8;

type PassageRanking = Ranking & { bestFirst: Passage[] };

/** A ranking of the passages, with the passages themselves in its order. */
export async function rankPassages(
  { page, passages, favoured, options }: Reading,
  question: string,
  judge: "local" | "words",
): Promise<PassageRanking> {
  const texts = rankables(page.document, passages).map((text, at) => ({
    ...text,
    favoured: favoured.has(passages[at]),
  }));
  const ranking = await rankTexts(question, texts, {
    judge,
    cache: page.mayCache,
    signal: options.signal,
    progress: options.progress,
  });
  return { ...ranking, bestFirst: ranking.order.map((at) => passages[at]) };
}

/** Adds the best passages until `tokens` more are in the basket. The very best one only has to fit the whole budget. */
export function fill(basket: Basket, bestFirst: Passage[], tokens: number, budget: number): void {
  const goal = Math.min(budget, basket.tokens + tokens);
  let passedOver = 0;
  for (const [place, passage] of bestFirst.entries()) {
    if (!basket.add(passage, place === 0 ? budget : goal) && ++passedOver > MOST_PASSED_OVER) break;
  }
}

/** Chooses by local rank alone. `reason` says why Jev did not decide. */
export async function selectByRank(
  reading: Reading,
  questions: string[],
  judge: "local" | "words",
  reason?: string,
): Promise<Selection> {
  const { page: { document }, passages, budget, count } = reading;
  const rankings: (PassageRanking & { question: string })[] = [];
  for (const question of questions) {
    rankings.push({ question, ...await rankPassages(reading, question, rankings[0]?.judge ?? judge) });
  }
  const matched = rankings.filter((ranking) => ranking.matched);
  const answered = matched.length > 0 ? matched : rankings;
  const wanted = matched.length > 0 ? TOKENS_A_QUESTION : TOKENS_FOR_NO_MATCH;
  const share = Math.min(wanted, budget / answered.length);

  const basket = new Basket(document, count);
  for (const { bestFirst } of answered) fill(basket, bestFirst, share, budget);
  const notes = referencesNote(basket.addReferences(budget));
  const text = basket.render(budget);
  if (share < wanted) {
    notes.push(`--max-tokens ${budget} left out blocks that would otherwise be shown; raise it, or read a section`);
  }
  const sample = passages.filter((passage) => document.blocks[passage.first].kind !== "code").map((passage) =>
    passage.text
  );
  notes.push(...new Set(questions.flatMap((question) => languageAdvice(question, sample) ?? [])));
  if (matched.length > 0) {
    for (const { question, matched } of rankings) {
      if (!matched) notes.push(`no word of ${JSON.stringify(question)} is on the page`);
    }
  }
  // Each question's next-best passages take turns.
  const inTurns = passages.slice(0, 200).flatMap((_, place) => matched.map(({ bestFirst }) => bestFirst[place]));
  return {
    ...matched.length > 0 ? FILTERED : NO_MATCH,
    text,
    blocks_kept: basket.passages.size,
    judge: rankings[0].judge,
    judge_detail: [reason, rankings[0].fallback, "ranked, not verified"].filter(Boolean).join("; "),
    more: nextSections(document, inTurns, basket.passages),
    notes,
  };
}
