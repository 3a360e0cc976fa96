import { chooseByRank, inTurns } from "../../select/by_rank.ts";
import type { Choice, ChooseOptions } from "../../select/choice.ts";
import { choosePassages } from "../../select/choose.ts";
import { byPage, type PagePassage } from "../../select/page_passages.ts";
import { renderPassages } from "../../select/render.ts";
import type { Search } from "../search.ts";
import { cutPages, type ResultPage } from "./result_page.ts";

/** As in webctl, a chunk is kept at a probability of one half, and nothing is added for want of better. */
const THRESHOLDS = { candidateThreshold: 0.5, keepThreshold: 0.5, neighborThreshold: 0.5, minOutputTokens: 0 };
const CHARACTERS_A_TOKEN = 4;
const ALLOWANCE = 4500;

/** Whether only the relevant chunks of a page are wanted, even if more would fit. */
export function isFiltered({ facts }: ResultPage, { settings }: Search): boolean {
  return Boolean(settings.filterChunks || (facts.pdf && settings.filter));
}

/** Ranks the passages of all the pages together, with no help from Jev. */
export async function chooseLocally(pages: ResultPage[], search: Search): Promise<Choice> {
  const { judge, ranker, settings } = search;
  return recorded(await chooseByRank(cutPages(pages, settings), [ranker.ask], judge.local, optionsOf(search)), search);
}

/**
 * The passages that are worth printing, best first. Jev chooses those of filtered pages if it may see them, and local
 * ranking the others. `ranked` is the local choice among these very pages, if it is known.
 */
export async function chooseText(pages: ResultPage[], search: Search, ranked?: Choice): Promise<PagePassage[]> {
  const forJev = pages.filter((page) => isFiltered(page, search) && search.judge.takes(page));
  const others = pages.filter((page) => !forJev.includes(page));
  if (search.judge.takes()) {
    const withheld = others.filter((page) => isFiltered(page, search));
    for (const { facts } of withheld) facts.notes.push("Its chunks are ranked locally, as it is private text.");
  }
  const lists = await Promise.all([
    forJev.length > 0 ? chooseWithJev(forJev, search) : [],
    others.length > 0
      ? withEachPagesBest(forJev.length === 0 && ranked || await chooseLocally(others, search), others)
      : [],
  ]);
  return inTurns(lists);
}

async function chooseWithJev(pages: ResultPage[], search: Search): Promise<PagePassage[]> {
  const { judge, ranker, settings } = search;
  const cut: Parameters<typeof choosePassages>[1] = (sizes) => cutPages(pages, settings, sizes);
  let asked: PagePassage[] | undefined;
  const choice = await choosePassages(
    pages,
    (sizes) => {
      const passages = cut(sizes);
      asked ??= passages;
      return passages;
    },
    [ranker.ask],
    judge,
    optionsOf(search),
  );
  const { reason } = judge.report("chunk");
  const unjudged = judge.report("chunk").unjudged >= asked!.length ? asked! : [];
  const gaveUp = unjudged.length === asked!.length;
  for (const [page, own] of byPage(unjudged) as [ResultPage, PagePassage[]][]) {
    Object.assign(page.facts, { chunksUnjudged: gaveUp ? page.passages.length : own.length, filterError: reason });
  }
  return gaveUp ? withEachPagesBest(recorded(choice, search), pages) : choice.wanted;
}

/** A page that was read shows at least what it has to say on the subject. */
function withEachPagesBest({ wanted, runnersUp }: Choice, pages: ResultPage[]): PagePassage[] {
  const ranked = wanted.concat(runnersUp);
  return [...new Set(wanted.concat(pages.map((page) => ranked.find((one) => one.page === page) ?? page.passages[0])))];
}

function recorded(choice: Choice, { ranker }: Search): Choice {
  ranker.used = { judge: choice.ranker, fallback: choice.fallback };
  return choice;
}

function optionsOf({ settings: { signal, progress } }: Search): ChooseOptions {
  const lengthOf = (passages: PagePassage[]): number =>
    byPage(passages).reduce((sum, [{ document }, own]) => sum + renderPassages(document, own).length, 0);
  return {
    ...THRESHOLDS,
    tokensOf: (passages) => lengthOf(passages) / CHARACTERS_A_TOKEN,
    allowance: ALLOWANCE,
    signal,
    progress,
  };
}
