import { usageError } from "../io/failure.ts";
import { Judges } from "./judges.ts";
import { renderSearch } from "./render_search.ts";
import type { FoundPage } from "./score_results.ts";
import { filterChunks } from "./scrape/filter_chunks.ts";
import { fitOutput } from "./scrape/fit_output.ts";
import { type Findings, searchProviders } from "./search_providers.ts";
import { resolveSettings, type Settings } from "./settings.ts";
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
  const judges = await Judges.open(query, settings);
  try {
    if (willRankLocally(judges, settings)) judges.warmUp();
    const findings = settings.site === undefined
      ? await searchProviders(query, judges, settings)
      : await (await import("./site/search_site.ts")).searchSite(query, typed, judges, settings);
    const { sources, ranked } = findings;
    if (sources.length > 0) settings.progress?.("Choosing passages");
    await filterChunks(query, sources, ranked, judges, settings);
    const outcome = outcomeOf(findings, judges, settings);
    // The pages of one site are results only for their passages, so none is owed a share.
    fitOutput(
      sources,
      outcome.notes,
      settings.site === undefined,
      () => settings.maxOutput ? settings.maxOutput - renderSearch(outcome).length : Infinity,
    );
    settings.signal?.throwIfAborted();
    return outcome;
  } finally {
    settings.progress?.("");
    await judges.close();
  }
}

function willRankLocally({ jev }: Judges, { site, filter, scrape, filterChunks }: Settings): boolean {
  return site !== undefined || Boolean(jev ? scrape && !filterChunks : filter || scrape);
}

function outcomeOf({ results, found, notes, warnings }: Findings, judges: Judges, settings: Settings): SearchOutcome {
  const { filter, verbose = false, noul, rubric, minScore } = settings;
  const { record } = judges;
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

function publicPart({ excerpt: _excerpt, isPrivate: _isPrivate, ...result }: FoundPage): SearchResult {
  return result;
}
