import { usageError } from "../io/failure.ts";
import { Judge } from "../judge/judge.ts";
import { mostListed, shareOfBytes } from "./budget.ts";
import { type Findings, outcomeOf } from "./outcome.ts";
import { Ranker } from "./ranker.ts";
import { renderSearch } from "./render_search.ts";
import type { Search } from "./search.ts";
import { searchProviders } from "./search_providers.ts";
import { resolveSettings } from "./settings.ts";
import type { SearchOptions, SearchOutcome } from "./types.ts";

export { renderSearch };
export type { PageText, SearchOptions, SearchOutcome, SearchResult } from "./types.ts";

const LONGEST_QUERY = 2000;

/**
 * Searches the web, or one site, and with `scrape` or `site` quotes the passages of the best pages. Results are scored
 * by Jev if there is a key, and ranked locally if not.
 *
 * Throws a `Failure` for bad options (`UsageError`), when no provider answers (`NoProvider`) or no page of the site can
 * be read (`SiteUnreadable`), and under `judge: "jev"` when Jev leaves anything unjudged (`JevError`). Finding nothing
 * is not a failure, and neither is a page that cannot be read.
 *
 * @example
 * ```ts ignore
 * const outcome = await searchWeb("default checkpoint_timeout", {
 *   site: "https://www.postgresql.org/docs/15/",
 *   expect: "checkpoint, interval, default, minutes",
 * });
 * console.log(outcome.results[0].page?.content);
 * console.log(renderSearch(outcome));
 * ```
 */
export function searchWeb(query: string, options: SearchOptions = {}): Promise<SearchOutcome> {
  return runSearch(query, options, { typed: false, print: renderSearch });
}

/** As `searchWeb`. If the user `typed` the site, it may be a private address. `print` is how the outcome will be shown. */
export async function runSearch(
  written: string,
  options: SearchOptions,
  { typed, print }: { typed: boolean } & Pick<Search, "print">,
): Promise<SearchOutcome> {
  const query = written.toWellFormed().replace(/[\s\p{Cc}]+/gu, " ").trim();
  if (!query) throw usageError("The query is empty.");
  if (query.length > LONGEST_QUERY) {
    throw usageError(`The query is longer than the limit of ${LONGEST_QUERY} characters.`);
  }
  options.signal?.throwIfAborted();
  const settings = await resolveSettings(options);
  const { goal, expect, site, filter, scrape, filterChunks } = settings;
  const judge = await Judge.open(goal ? `${query}\nThe searcher's goal: ${goal}` : query, settings);
  try {
    const ranker = new Ranker({ question: goal ? `${query} ${goal}` : query, expect }, judge.local, settings);
    const search = { query, settings, judge, ranker, print };
    if ((judge.takes() ? scrape && !filterChunks : filter || scrape) || site !== undefined) ranker.warmUp();
    const findings = site === undefined
      ? await searchProviders(search)
      : await (await import("./site/search_site.ts")).searchSite(search, typed);
    const outcome = await withinBudget(findings, search);
    settings.signal?.throwIfAborted();
    return outcome;
  } finally {
    settings.progress?.("");
    await judge.close();
  }
}

async function withinBudget(findings: Findings, search: Search): Promise<SearchOutcome> {
  if (findings.pages.length > 0) {
    search.settings.progress?.("Choosing passages");
    return await (await import("./scrape/quote_pages.ts")).quotePages(findings, search);
  }
  // As in webctl, `maxOutput` does not cut a plain list of results.
  const outcome = outcomeOf(findings, search);
  return { ...outcome, listed: mostListed(outcome, (shorter) => shareOfBytes(shorter, search)) };
}
