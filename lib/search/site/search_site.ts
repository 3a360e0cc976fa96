import { Failure, usageError } from "../../io/failure.ts";
import { withScheme } from "../../page/source.ts";
import { clip, hitOf, parseWebUrl, SNIPPET_CHARS } from "../hits.ts";
import type { Judges } from "../judges.ts";
import { type FoundPage, scoreResults } from "../score_results.ts";
import { rankChunks } from "../scrape/rank_chunks.ts";
import { causeOf, type Loaded, readSource } from "../scrape/read_source.ts";
import type { Source } from "../scrape/source.ts";
import type { Findings } from "../search_providers.ts";
import type { Settings } from "../settings.ts";
import { crawl } from "./crawl.ts";
import { Visit } from "./visit.ts";

/** A page is a result if one of its chunks is among this many best. */
const BEST_CHUNKS = 20;
/** Word pieces for the passages of up to ten pages, which are all on the subject and so harder to tell apart. */
const ENCODE_BUDGET = 9000;
const MOST_FAILURES_NAMED = 3;

/** Searches `settings.site`. Its pages are read first, and become results in the order of their best passages. */
export async function searchSite(query: string, typed: boolean, judges: Judges, settings: Settings): Promise<Findings> {
  const site = parseWebUrl(withScheme(settings.site!.trim()));
  if (!site || site.username || site.password) {
    throw usageError((spell) => `${spell("site")} takes an http or https URL without a password.`);
  }
  site.hash = "";
  settings.progress?.(`Searching ${site.host}`);
  const visit = new Visit(site, typed, settings);
  let pages: Map<string, Loaded>;
  try {
    pages = await crawl(visit, judges);
  } finally {
    await visit.close();
  }

  const read = await Promise.all([...pages].flatMap(([url, page]) => {
    const hit = !(page instanceof Failure) && hitOf({ url, title: page.document.title }, "site");
    return hit ? [readSource({ ...hit, kept: true, isPrivate: page.isPrivate }, page, judges, settings)] : [];
  }));
  const readable = read.filter(({ chunks }) => chunks.length > 0);
  const failures = [...pages].flatMap(([url, page]) => page instanceof Failure ? [`${url}: ${causeOf(page)}`] : []);
  if (readable.length === 0) {
    const cause = failures.at(-1) ?? "Its pages have no text without scripts, which --site does not run.";
    throw new Failure("SiteUnreadable", `No page of ${site.href} could be read. ${cause}`);
  }

  await rankChunks(readable, judges, settings, ENCODE_BUDGET);
  const ordered = byBestChunk(readable);
  const inOrder = (candidates: FoundPage[]) => Promise.resolve(candidates);
  // Pages of one site often share a passage, and are no copies for that.
  const results = await scoreResults(query, ordered, inOrder, judges, { ...settings, dedupe: false });
  const shown = results.filter(({ kept }) => kept).slice(0, settings.scrapeTop || undefined);
  for (const result of results) if (!shown.includes(result)) delete result.page;
  const more = failures.length - MOST_FAILURES_NAMED;
  return {
    results,
    sources: readable.filter(({ result }) => result.page),
    ranked: true,
    found: results.length,
    notes: [
      ...failures.slice(0, MOST_FAILURES_NAMED).map((failure) => `Not read: ${failure}`),
      ...more > 0 ? [`${more} more pages could not be read.`] : [],
    ],
    warnings: [],
  };
}

/** The pages that hold one of the best chunks, each with its best as the snippet. */
function byBestChunk(sources: Source[]): FoundPage[] {
  return sources.map(({ result, chunks }) => ({ result, best: chunks.reduce((a, b) => b.place < a.place ? b : a) }))
    .filter(({ best }) => best.place < BEST_CHUNKS).sort((a, b) => a.best.place - b.best.place)
    .map(({ result, best }) => Object.assign(result, { snippet: clip(best.text, SNIPPET_CHARS) }));
}
