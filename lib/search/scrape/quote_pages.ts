import { inTurns } from "../../select/by_rank.ts";
import { linkRule } from "../../select/links.ts";
import { namesMissingFrom } from "../../select/missing.ts";
import { shareOfBudget } from "../budget.ts";
import { type Findings, outcomeOf } from "../outcome.ts";
import type { Search } from "../search.ts";
import type { PageText, SearchOutcome } from "../types.ts";
import { chooseText, isFiltered } from "./choose_text.ts";
import { fitOutput, type Quotation, quoting } from "./fit_output.ts";
import { cutPages, lengthOf } from "./result_page.ts";

/**
 * The outcome with the pages' text. Unfiltered pages print whole if they all fit. Otherwise the budget is only a cap:
 * the passages that are likely to answer print, and no more.
 */
export async function quotePages(findings: Findings, search: Search): Promise<SearchOutcome> {
  const { query, settings, ranker } = search;
  const { scrape, site, maxOutput, links } = settings;
  const { pages, ranked } = findings;
  const readable = pages.filter(({ document }) => document.blocks.length > 0);
  // A site's pages are results only for their passages.
  const unfiltered = site !== undefined && maxOutput > 0 ? [] : readable.filter((page) => !isFiltered(page, search));
  const read = scrape ? readable.filter(({ facts }) => !facts.scrapeError) : [];
  const missing = read.length > 0
    ? namesMissingFrom(findings.considered ?? readable, [{ question: query, expect: [] }])
    : [];
  const outcomeWith = (texts: PageText[]): SearchOutcome => {
    pages.forEach(({ result }, at) => result.page = texts[at]);
    return { ...outcomeOf(findings, search), missing };
  };

  const whole = cutPages(unfiltered, settings);
  const asWhole: Quotation = { pages, wanted: whole, unfiltered, keepsTarget: linkRule(links), outcomeWith };
  const fits = (): boolean =>
    lengthOf(whole) <= (maxOutput || Infinity) && shareOfBudget(quoting(whole, asWhole), search) <= 1;
  if (unfiltered.length > 0 && (!scrape || fits())) {
    const filtered = await chooseText(readable.filter((page) => !unfiltered.includes(page)), search);
    return fitOutput(
      { ...asWhole, wanted: inTurns([filtered, ...unfiltered.map(({ passages }) => passages)]) },
      search,
    );
  }
  const wanted = await chooseText(readable, search, ranked);
  return fitOutput({ pages, wanted, unfiltered, keepsTarget: linkRule(links, [ranker.ask]), outcomeWith }, search);
}
