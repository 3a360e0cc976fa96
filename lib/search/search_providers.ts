import pLimit from "p-limit";
import type { PageLoader } from "../page/load.ts";
import { fuseRanks } from "../rank/fusion.ts";
import { remembering } from "../text/remembering.ts";
import { askChain } from "./chain.ts";
import { fuse } from "./fuse.ts";
import { urlWords } from "./hits.ts";
import type { Findings } from "./outcome.ts";
import type { Ranker } from "./ranker.ts";
import { type FoundPage, scoreResults } from "./score_results.ts";
import { type Loaded, resultPage, settled } from "./scrape/result_page.ts";
import type { Search } from "./search.ts";
import type { Settings } from "./settings.ts";

const PAGES_AT_ONCE = 4;
const SNIPPET_ENCODE_BUDGET = 800;
/** The providers have seen whole pages and we only snippets, so their order counts too: by reciprocal rank. */
const RANK_OFFSET = 5;

/** Asks the providers, scores what they found, and with `scrape` reads the best pages. */
export async function searchProviders(search: Search): Promise<Findings> {
  const { query, settings, judge, ranker } = search;
  const { scrape, scrapeTop = 3, signal, progress } = settings;
  progress?.("Searching");
  const [{ lists, warnings }, loader] = await Promise.all([askChain(query, settings), scrape && openLoader(settings)]);
  const found = fuse(lists).map((hit): FoundPage => ({ ...hit, kept: true }));
  const limit = pLimit(PAGES_AT_ONCE);
  const finished = new AbortController();
  const loading = AbortSignal.any([finished.signal, ...signal ? [signal] : []]);
  const load = remembering(
    Infinity,
    (url): Promise<Loaded> => limit(() => settled((loader as PageLoader).load(url, { signal: loading }), signal)),
  );
  // If no page can miss the cut, none waits for the ranking.
  if (scrape && !judge.takes() && found.length <= Math.min(scrapeTop || Infinity, settings.num)) {
    for (const { url } of found) load(url).catch(() => {});
  }
  try {
    progress?.(`Scoring ${found.length} results`);
    const results = await scoreResults(found, (hits) => rankSnippets(hits, ranker), search);
    const best = results.filter(({ kept, backfilled }) => kept && !backfilled).slice(0, scrapeTop || undefined);
    const excerpted = settings.excerpts && !settings.filter ? results.filter(({ excerpt }) => excerpt) : [];
    if (scrape) progress?.(`Reading ${best.length} pages`);
    const pages = await Promise.all(
      (scrape ? best : excerpted).map(async (one) =>
        resultPage(one, scrape ? await load(one.url) : undefined, settings)
      ),
    );
    return { results, pages, found: found.length, notes: [], warnings };
  } finally {
    finished.abort();
    if (loader) await loader.close();
  }
}

async function openLoader({ allowPrivate, cache, browser, pageTimeoutMs }: Settings): Promise<PageLoader> {
  const { PageLoader } = await import("../page/load.ts");
  return new PageLoader({ allowPrivate, cache, render: browser, save: false, timeoutMs: pageTimeoutMs });
}

async function rankSnippets(hits: FoundPage[], ranker: Ranker): Promise<FoundPage[]> {
  const texts = hits.map(({ title, url, snippet }) => ({
    headings: [title],
    text: `${snippet} ${urlWords(url)}`,
  }));
  const { order } = await ranker.rank(texts, SNIPPET_ENCODE_BUDGET);
  return [...fuseRanks([{ items: order.map((at) => hits[at]) }, { items: hits, weight: 0.8 }], RANK_OFFSET).keys()];
}
