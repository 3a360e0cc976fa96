import { inTurns } from "../../select/by_rank.ts";
import type { Choice } from "../../select/choice.ts";
import { packPassages, REFERENCES_OF_AN_ANSWER } from "../../select/pack_passages.ts";
import type { PagePassage } from "../../select/page_passages.ts";
import { renderPassages } from "../../select/render.ts";
import { renderSearch } from "../render_search.ts";
import type { Search } from "../search.ts";
import type { SearchOutcome } from "../types.ts";
import { chooseText, isFiltered } from "./choose_text.ts";
import { cutPages, type ResultPage } from "./result_page.ts";

/** How many wanted passages may be passed over as too long. */
const SKIPS = 12;

/** Gives each page's result as much of its wanted text as the budget holds. `draft` is the outcome as it stands. */
export async function fitOutput(
  pages: ResultPage[],
  search: Search,
  draft: () => SearchOutcome,
  ranked?: Choice,
): Promise<void> {
  const { settings } = search;
  const budget = settings.maxOutput || Infinity;
  let wanted: PagePassage[] = [];
  const measure = (chosen: PagePassage[]): number => {
    for (const page of pages) fillPage(page, chosen, isFiltered(page, search) ? wanted : page.passages);
    return renderSearch(draft()).length;
  };
  const readable = pages.filter(({ document }) => document.blocks.length > 0);
  const unfiltered = readable.filter((page) => !isFiltered(page, search));
  const whole = ranked ? [] : cutPages(unfiltered, settings);
  const printsWhole = !ranked && (!settings.scrape || lengthOf(whole) <= budget && measure(whole) <= budget);
  wanted = printsWhole
    ? inTurns([
      await chooseText(readable.filter((page) => isFiltered(page, search)), search),
      ...unfiltered.map(({ passages }) => passages),
    ])
    : await chooseText(readable, search, ranked);
  const packing = { measure, budget, skips: SKIPS, guess: wanted.length, referenceCharacters: REFERENCES_OF_AN_ANSWER };
  const { chosen, references } = packPassages(wanted, packing);
  measure(chosen.concat(references));
}

function fillPage(page: ResultPage, chosen: PagePassage[], wanted: PagePassage[]): void {
  const kept = new Set(chosen.filter((passage) => passage.page === page));
  const cutShort = page.fullLength
    ? [`Only the start of the page's ${page.fullLength} characters was read (--max-chars).`]
    : [];
  page.result.page = {
    ...page.facts,
    content: renderPassages(page.document, [...kept]),
    chunksTotal: page.passages.length,
    chunksKept: kept.size,
    charsTrimmed: lengthOf(wanted.filter((passage) => passage.page === page && !kept.has(passage))),
    notes: [...page.facts.notes, ...cutShort],
  };
}

function lengthOf(passages: PagePassage[]): number {
  return passages.reduce((sum, { text }) => sum + text.length, 0);
}
