import { Failure, usageError } from "../../io/failure.ts";
import { withScheme } from "../../page/source.ts";
import { byPage, type PagePassage } from "../../select/page_passages.ts";
import { Excerpt } from "../../text/excerpt.ts";
import { clip, hitOf, parseWebUrl, SNIPPET_CHARS } from "../hits.ts";
import type { Findings } from "../outcome.ts";
import { type FoundPage, scoreResults } from "../score_results.ts";
import { causeOf, type Loaded, type ResultPage, resultPage } from "../scrape/result_page.ts";
import type { Search } from "../search.ts";
import { chooseOnSite } from "./choose_on_site.ts";
import { crawl } from "./crawl.ts";
import { Visit } from "./visit.ts";

/** Jev scores the pages that hold one of this many best passages, since it may like them better than ranking does. */
const BEST_PASSAGES = 20;
const MOST_FAILURES_NAMED = 3;

/** Searches `settings.site`. Its pages are read first, and become results in the order of their best passages. */
export async function searchSite(search: Search, typed: boolean): Promise<Findings> {
  const { settings, judge, ranker } = search;
  const site = parseWebUrl(withScheme(settings.site!.trim()));
  if (!site || site.username || site.password) {
    throw usageError((spell) => `${spell("site")} takes an http or https URL without a password.`);
  }
  site.hash = "";
  settings.progress?.(`Searching ${site.host}`);
  const visit = new Visit(site, typed, settings);
  let pages: Map<string, Loaded>;
  try {
    pages = await crawl(visit, ranker);
  } finally {
    await visit.close();
  }

  const read = await Promise.all([...pages].flatMap(([url, page]) => {
    const hit = !(page instanceof Failure) && hitOf({ url, title: page.document.title }, "site");
    return hit ? [resultPage({ ...hit, kept: true, isPrivate: page.isPrivate }, page, settings)] : [];
  }));
  const readable = read.filter(({ facts }) => !facts.scrapeError);
  const failures = [...pages].flatMap(([url, page]) => page instanceof Failure ? [`${url}: ${causeOf(page)}`] : []);
  if (readable.length === 0) {
    const cause = failures.at(-1) ?? "Its pages have no text without scripts, which --site does not run.";
    throw new Failure("SiteUnreadable", `No page of ${site.href} could be read. ${cause}`);
  }

  const choice = await chooseOnSite(readable, search);
  const best = byPage(choice.wanted.concat(judge.takes() ? choice.runnersUp.slice(0, BEST_PASSAGES) : []));
  const ordered = best.map(([page, [passage]]) => withSnippet((page as ResultPage).result, passage));
  // Pages of one site often share a passage, and are no copies for that.
  const results = await scoreResults(ordered, (found) => Promise.resolve(found), {
    ...search,
    settings: { ...settings, dedupe: false },
  });
  const shown = results.filter(({ kept }) => kept).slice(0, settings.scrapeTop || undefined);
  const more = failures.length - MOST_FAILURES_NAMED;
  return {
    results,
    pages: shown.map((result) => readable.find((page) => page.result === result)!),
    ranked: shown.length === ordered.length ? choice : undefined,
    considered: readable,
    found: results.length,
    notes: [
      ...failures.slice(0, MOST_FAILURES_NAMED).map((failure) => `Not read: ${failure}`),
      ...more > 0 ? [`${more} more pages could not be read.`] : [],
    ],
    warnings: [],
  };
}

/** Makes a passage its page's snippet. */
function withSnippet(
  result: FoundPage,
  { page: { document: { blocks } }, first, last, part, text }: PagePassage,
): FoundPage {
  const [before, own, after] = [[Math.max(0, first - 1), first], [first, last + 1], [last + 1, last + 2]]
    .map(([from, to]) => blocks.slice(from, to).map((block) => (block.glue ?? "\n") + block.text).join(""));
  const offset = before.length + (blocks[first].glue ?? "\n").length;
  const [start, end] = part ? [offset + part.start, offset + part.end] : [offset, before.length + own.length];
  result.forJev.snippet = new Excerpt({ text: before + own + after, start, end }).opening(SNIPPET_CHARS);
  return Object.assign(result, { snippet: clip(text, SNIPPET_CHARS) });
}
