import { pack } from "../pack/pack.ts";
import { type Ranking, rankTexts } from "../rank/rank.ts";
import { languageAdvice } from "../text/language.ts";
import type { Ask, Choice, ChooseOptions } from "./choice.ts";
import { byPage, type PagePassage } from "./page_passages.ts";
import { rankables } from "./rankable.ts";

const TOKENS_A_QUESTION = 960;
const TOKENS_FOR_NO_MATCH = 300;
/** How many passages may be passed over as too long. */
const SKIPS = 8;
const RUNNERS_UP = 200;

/** A ranking of the passages of all pages together, with the passages themselves in its order. */
export async function rankPassages(
  passages: PagePassage[],
  { question }: Ask,
  judge: "local" | "words",
  { signal, progress }: ChooseOptions,
): Promise<Ranking & { bestFirst: PagePassage[] }> {
  const pages = byPage(passages);
  const texts = pages.flatMap(([{ document }, own]) =>
    rankables(document, own).map((text, at) => ({ ...text, favoured: own[at].favoured }))
  );
  const cache = pages.every(([{ mayCache }]) => mayCache);
  const ranking = await rankTexts(question, texts, { judge, cache, signal, progress });
  return { ...ranking, bestFirst: ranking.order.map((at) => passages[at]) };
}

/** Chooses by local rank alone. `passages` must not be empty. */
export async function chooseByRank(
  passages: PagePassage[],
  asks: Ask[],
  judge: "local" | "words",
  options: ChooseOptions,
): Promise<Choice> {
  const rankings: (Ask & Awaited<ReturnType<typeof rankPassages>>)[] = [];
  for (const ask of asks) {
    rankings.push({ ...ask, ...await rankPassages(passages, ask, rankings[0]?.judge ?? judge, options) });
  }
  const matched = rankings.filter((ranking) => ranking.matched);
  const budget = matched.length > 0 ? options.allowance ?? TOKENS_A_QUESTION : TOKENS_FOR_NO_MATCH;
  // The very best passage is wanted however long it is.
  const wanted = (matched.length > 0 ? matched : rankings).map(({ bestFirst: [best, ...rest] }) => [
    best,
    ...pack(rest, { measure: (chosen) => options.tokensOf([best, ...chosen]), budget, skips: SKIPS, guess: 8 }),
  ]);
  const prose = passages.filter(({ page, first }) => page.document.blocks[first].kind !== "code").map(({ text }) =>
    text
  );
  const unmatched = matched.length > 0 ? rankings.filter((ranking) => !ranking.matched) : [];
  return {
    wanted: inTurns(wanted),
    nearMisses: [],
    runnersUp: inTurns(matched.map(({ bestFirst }) => bestFirst.slice(0, RUNNERS_UP))),
    matched: matched.length > 0,
    confirmed: 0,
    missing: [],
    ranker: rankings[0].judge,
    fallback: rankings[0].fallback,
    notes: [
      ...new Set(asks.flatMap(({ question }) => languageAdvice(question, prose) ?? [])),
      ...unmatched.map(({ question }) => `no word of ${JSON.stringify(question)} is on the page`),
    ],
  };
}

/** The first of each list, then the second of each, and so on, with no repeats. */
export function inTurns<Item>(lists: Item[][]): Item[] {
  const placed = lists.flatMap((list) => list.map((item, place) => ({ item, place })));
  return [...new Set(placed.sort((a, b) => a.place - b.place).map(({ item }) => item))];
}
