import { chooseByRank, inTurns } from "../../select/by_rank.ts";
import type { Choice, ChooseOptions } from "../../select/choice.ts";
import { choosePassages } from "../../select/choose.ts";
import { linkRule } from "../../select/links.ts";
import { byPage, type PagePassage } from "../../select/page_passages.ts";
import type { PassageSizes } from "../../select/passages.ts";
import { renderPassages } from "../../select/render.ts";
import type { Search } from "../search.ts";
import { cutPages, type ResultPage } from "./result_page.ts";

/** As in webctl, a chunk is kept at a probability of one half, and nothing is added for want of better. */
const THRESHOLDS = { candidateThreshold: 0.5, keepThreshold: 0.5, neighborThreshold: 0.5, minOutputTokens: 0 };
/** A second search costs more than a second read, so ranking goes on for longer than the reader's does. */
const THOROUGHNESS = { guessed: 1.4, alone: 5 };
/** Near enough for a rule on when to stop, and it spares loading the tokenizer. */
const CHARACTERS_A_TOKEN = 4;

/** Whether only the relevant chunks of a page are wanted, even if more would fit. */
export function isFiltered({ facts }: ResultPage, { settings }: Search): boolean {
  return Boolean(settings.filterChunks || (facts.pdf && settings.filter));
}

/** Ranks the passages of all the pages together, with no help from Jev. */
export async function chooseLocally(pages: ResultPage[], search: Search, thoroughness?: number): Promise<Choice> {
  const { judge, ranker, settings } = search;
  return recorded(
    await chooseByRank(cutPages(pages, settings), [ranker.ask], judge.local, optionsOf(search, thoroughness)),
    search,
  );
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
  const byRank = async (): Promise<PagePassage[]> =>
    withEachPagesBest(ranked && forJev.length === 0 ? ranked : await chooseLocally(others, search), others);
  return inTurns(
    await Promise.all([forJev.length ? chooseWithJev(forJev, search) : [], others.length ? byRank() : []]),
  );
}

async function chooseWithJev(pages: ResultPage[], search: Search): Promise<PagePassage[]> {
  const { judge, ranker, settings } = search;
  let cuts = 0;
  const cut = (sizes?: PassageSizes): PagePassage[] => (cuts++, cutPages(pages, settings, sizes));
  const choice = await choosePassages(pages, cut, [ranker.ask], judge, optionsOf(search));
  // The pages are cut a second time only if Jev judged nothing.
  const fellBack = cuts > 1;
  const { reason } = judge.report("chunk");
  for (const { facts, passages } of pages) {
    facts.chunksUnjudged = passages.filter((passage) => fellBack || judge.isUnjudged(passage)).length;
    if (facts.chunksUnjudged > 0) facts.filterError = reason;
  }
  return fellBack ? withEachPagesBest(recorded(choice, search), pages) : choice.wanted;
}

/** A page that was read shows at least its best passage. */
function withEachPagesBest({ wanted, runnersUp }: Choice, pages: ResultPage[]): PagePassage[] {
  const ranked = wanted.concat(runnersUp);
  return [...new Set(wanted.concat(pages.map((page) => ranked.find((one) => one.page === page) ?? page.passages[0])))];
}

function recorded(choice: Choice, { ranker }: Search): Choice {
  ranker.used = { judge: choice.ranker, fallback: choice.fallback };
  return choice;
}

function optionsOf(
  { settings: { signal, progress, links }, ranker: { ask } }: Search,
  thoroughness?: number,
): ChooseOptions {
  const keepsTarget = linkRule(links, [ask]);
  const lengthOf = (passages: PagePassage[]): number =>
    byPage(passages).reduce(
      (sum, [{ document }, own]) => sum + renderPassages(document, own, { keepsTarget }).length,
      0,
    );
  return {
    ...THRESHOLDS,
    tokensOf: (passages) => lengthOf(passages) / CHARACTERS_A_TOKEN,
    thoroughness: thoroughness ?? (ask.expect.length > 0 ? THOROUGHNESS.guessed : THOROUGHNESS.alone),
    signal,
    progress,
  };
}
