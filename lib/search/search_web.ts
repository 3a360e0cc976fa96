import { usageError } from "../io/failure.ts";
import { Judge } from "../judge/judge.ts";
import { Ranker } from "./ranker.ts";
import { renderSearch } from "./render_search.ts";
import type { FoundPage } from "./score_results.ts";
import { fitOutput } from "./scrape/fit_output.ts";
import type { Search } from "./search.ts";
import { type Findings, searchProviders } from "./search_providers.ts";
import { resolveSettings } from "./settings.ts";
import type { SearchOptions, SearchOutcome, SearchResult } from "./types.ts";

export { renderSearch };
export type { PageText, SearchOptions, SearchOutcome, SearchProvider, SearchResult } from "./types.ts";

const LONGEST_QUERY = 2000;

/**
 * Searches the web, or one site, and with `scrape` or `site` quotes the passages of the best pages. Results are scored
 * by Jev if there is a key, and ranked locally if not.
 *
 * Throws a `Failure` for bad options (`UsageError`), when no provider answers (`NoProvider`) or no page of the site can
 * be read (`SiteUnreadable`), and under `judge: "jev"` when Jev fails (`JevError`). Finding nothing is not a failure,
 * and neither is a page that cannot be read.
 *
 * @example
 * ```ts ignore
 * const outcome = await searchWeb("default checkpoint_timeout", { site: "https://www.postgresql.org/docs/15/" });
 * console.log(outcome.results[0].page?.content);
 * console.log(renderSearch(outcome));
 * ```
 */
export function searchWeb(query: string, options: SearchOptions = {}): Promise<SearchOutcome> {
  return runSearch(query, options, false);
}

/** As `searchWeb`. If the user `typed` the site, it may be a private address. */
export async function runSearch(written: string, options: SearchOptions, typed: boolean): Promise<SearchOutcome> {
  const query = written.toWellFormed().replace(/[\s\p{Cc}]+/gu, " ").trim();
  if (!query) throw usageError("The query is empty.");
  if (query.length > LONGEST_QUERY) {
    throw usageError(`The query is longer than the limit of ${LONGEST_QUERY} characters.`);
  }
  options.signal?.throwIfAborted();
  const settings = await resolveSettings(options);
  const { goal, site, filter, scrape, filterChunks } = settings;
  const judge = await Judge.open(goal ? `${query}\nThe searcher's goal: ${goal}` : query, settings);
  try {
    const ranker = new Ranker({ question: goal ? `${query} ${goal}` : query, expect: [] }, judge.local, settings);
    const search = { query, settings, judge, ranker };
    if ((judge.takes() ? scrape && !filterChunks : filter || scrape) || site !== undefined) ranker.warmUp();
    const findings = site === undefined
      ? await searchProviders(search)
      : await (await import("./site/search_site.ts")).searchSite(search, typed);
    if (findings.pages.length > 0) settings.progress?.("Choosing passages");
    await fitOutput(findings.pages, search, () => outcomeOf(findings, search), findings.ranked);
    settings.signal?.throwIfAborted();
    return outcomeOf(findings, search);
  } finally {
    settings.progress?.("");
    await judge.close();
  }
}

function outcomeOf({ results, found, notes, warnings }: Findings, search: Search): SearchOutcome {
  const { filter, verbose = false, noul, rubric, minScore } = search.settings;
  const record = whoDecided(search);
  const forJev = Object.entries({ "--noul": noul, "--rubric": rubric, "--min-score": minScore })
    .filter(([, value]) => value !== undefined).map(([flag]) => flag);
  const unapplied = filter && found > 0 && record.judge !== "jev" && forJev.length > 0
    ? [`Only Jev can apply ${forJev.join(" and ")}; these results were not tested against that.`]
    : [];
  return {
    results: results.filter(({ kept }) => kept || verbose).map(publicPart),
    ...record,
    filtered: filter,
    verbose,
    found,
    notes: [...notes, ...unapplied],
    warnings,
  };
}

function whoDecided({ judge, ranker: { used } }: Search): Pick<SearchOutcome, "judge" | "judgeReason" | "jevTokens"> {
  const { judge: decided, reason, usage: { inputTokens: jevTokens } } = judge.report("item");
  if (decided === "jev" || !used) return { judge: decided === "jev" ? "jev" : "none", jevTokens };
  return { judge: used.judge, judgeReason: [reason, used.fallback].filter(Boolean).join("; ") || undefined, jevTokens };
}

function publicPart({ excerpt: _excerpt, isPrivate: _isPrivate, forJev: _forJev, ...result }: FoundPage): SearchResult {
  return result;
}
