import { pack } from "../pack/pack.ts";
import { type Ranking, rankTexts } from "../rank/rank.ts";
import { ENCODE_BUDGET } from "../rank/score_texts.ts";
import { languageAdvice } from "../text/language.ts";
import { passagesByRole } from "./by_role.ts";
import type { Ask, Choice, ChooseOptions } from "./choice.ts";
import { namesMissingFrom } from "./missing.ts";
import { byPage, type PagePassage } from "./page_passages.ts";
import { rankables } from "./rankable.ts";
import { worthPrinting } from "./worth_printing.ts";

/** The most tokens that a question gets. Most get about half. */
const ALLOWANCE = {
  alone: 1550,
  guessed: 1300,
  /** It names what is not there, or has no word that is. */
  absent: 320,
  /** It asks for a whole post, or a log's errors. */
  byRole: 3000,
};
/** How many thoughts may be passed over as too long. */
const SKIPS = 4;
const RUNNERS_UP = 200;

export interface PassageRanking extends Ranking {
  bestFirst: PagePassage[];
  /** What the question asks for by role, such as a log's errors. */
  byRole: PagePassage[];
  note?: string;
}

/** A ranking of the passages of all pages together. `missing` has been checked against the whole pages. */
export async function rankPassages(
  passages: PagePassage[],
  { question, expect }: Ask,
  judge: "local" | "words",
  { signal, progress, thoroughness = 1 }: ChooseOptions,
): Promise<PassageRanking> {
  const pages = byPage(passages);
  const roles = passagesByRole(question, passages);
  const texts = pages.flatMap(([{ document }, own]) => rankables(document, own));
  passages.forEach((passage, at) => {
    texts[at].favoured = passage.favoured || roles.all.has(passage);
    texts[at].prior = passage.page.prior;
  });
  const cache = pages.every(([{ mayCache }]) => mayCache);
  const encodeBudget = ENCODE_BUDGET * Math.sqrt(thoroughness);
  const ranking = await rankTexts(question, texts, { judge, expect, encodeBudget, cache, signal, progress });
  return {
    ...ranking,
    matched: ranking.matched || roles.all.size > 0,
    missing: namesMissingFrom(pages.map(([page]) => page), [{ question, expect }], ranking.missing),
    bestFirst: ranking.order.map((at) => passages[at]),
    byRole: roles.answer,
    note: roles.note,
  };
}

/** Chooses by local rank alone. `passages` must not be empty. */
export async function chooseByRank(
  passages: PagePassage[],
  asks: Ask[],
  judge: "local" | "words",
  options: ChooseOptions,
): Promise<Choice> {
  const rankings: (Ask & PassageRanking)[] = [];
  for (const ask of asks) {
    rankings.push({ ...ask, ...await rankPassages(passages, ask, rankings[0]?.judge ?? judge, options) });
  }
  const matched = rankings.filter((ranking) => ranking.matched);
  const wanted = (matched.length > 0 ? matched : rankings).map((ranking) => wantedBy(ranking, passages, options));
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
    missing: [...new Set(rankings.flatMap(({ missing }) => missing))],
    ranker: rankings[0].judge,
    fallback: rankings[0].fallback,
    notes: [
      ...new Set(asks.flatMap(({ question, expect }) => languageAdvice(question, expect, prose) ?? [])),
      ...new Set(rankings.flatMap(({ note }) => note ?? [])),
      ...unmatched.map(({ question }) => `no word of ${JSON.stringify(question)} is on the page`),
    ],
  };
}

/** The leading passages, however long they are, and then what is worth its tokens and fits the allowance. */
function wantedBy(ranking: Ask & PassageRanking, passages: PagePassage[], options: ChooseOptions): PagePassage[] {
  const { thoroughness = 1, tokensOf } = options, { matched, missing, expect, byRole } = ranking;
  const packed = (sure: PagePassage[], groups: PagePassage[][], tokens: number, skips: number): PagePassage[] => {
    const withSure = (chosen: PagePassage[][]): PagePassage[] => [...new Set([...sure, ...chosen.flat()])];
    const measure = (chosen: PagePassage[][]): number => tokensOf(withSure(chosen));
    return withSure(
      pack(groups, { measure, budget: tokens * thoroughness, skips, guess: groups.length }),
    );
  };
  if (byRole.length > 0) return packed(byRole.slice(0, 1), byRole.map((passage) => [passage]), ALLOWANCE.byRole, 0);
  const tokens = !matched || missing.length > 0
    ? ALLOWANCE.absent
    : expect.length > 0
    ? ALLOWANCE.guessed
    : ALLOWANCE.alone;
  const leading = ranking.leading.map((at) => passages[at]);
  return packed(leading, worthPrinting(passages, ranking, thoroughness), tokens, SKIPS);
}

/** The first of each list, then the second of each, and so on, with no repeats. */
export function inTurns<Item>(lists: Item[][]): Item[] {
  const placed = lists.flatMap((list) => list.map((item, place) => ({ item, place })));
  return [...new Set(placed.sort((a, b) => a.place - b.place).map(({ item }) => item))];
}
