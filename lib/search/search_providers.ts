import pLimit from "p-limit";
import { hostOf, reachOf } from "../io/address.ts";
import type { PageLoader } from "../page/load.ts";
import { fuseRanks } from "../rank/fusion.ts";
import { remembering } from "../text/remembering.ts";
import { askChain } from "./chain.ts";
import { fuse } from "./fuse.ts";
import { urlWords } from "./hits.ts";
import type { Judges } from "./judges.ts";
import { type FoundPage, scoreResults } from "./score_results.ts";
import { type Loaded, readSource, settled } from "./scrape/read_source.ts";
import type { Source } from "./scrape/source.ts";
import type { Settings } from "./settings.ts";

const PAGES_AT_ONCE = 4;
const SNIPPET_ENCODE_BUDGET = 800;
/** The providers have seen whole pages and we only snippets, so their order counts too: by reciprocal rank. */
const RANK_OFFSET = 5;

/** What either kind of search finds. */
export interface Findings {
  /** Best first, with `kept` set. */
  results: FoundPage[];
  sources: Source[];
  /** The sources' chunks have their places. */
  ranked: boolean;
  found: number;
  notes: string[];
  warnings: string[];
}

/** Asks the providers, scores what they found, and with `scrape` reads the best pages. */
export async function searchProviders(query: string, judges: Judges, settings: Settings): Promise<Findings> {
  const { scrape, scrapeTop = 3, signal, progress } = settings;
  progress?.("Searching");
  const [{ lists, warnings }, loader] = await Promise.all([askChain(query, settings), scrape && openLoader(settings)]);
  const candidates = fuse(lists).map((hit): FoundPage => (
    { ...hit, kept: true, isPrivate: reachOf(hostOf(new URL(hit.url))) !== "public" }
  ));
  const limit = pLimit(PAGES_AT_ONCE);
  const finished = new AbortController();
  const loading = AbortSignal.any([finished.signal, ...signal ? [signal] : []]);
  const load = remembering(
    Infinity,
    (url): Promise<Loaded> => limit(() => settled((loader as PageLoader).load(url, { signal: loading }), signal)),
  );
  // If no page can miss the cut, none waits for the ranking.
  if (scrape && !judges.jev && candidates.length <= Math.min(scrapeTop || Infinity, settings.num)) {
    for (const { url } of candidates) load(url).catch(() => {});
  }
  try {
    progress?.(`Scoring ${candidates.length} results`);
    const results = await scoreResults(query, candidates, (hits) => rankSnippets(hits, judges), judges, settings);
    const best = results.filter(({ kept, backfilled }) => kept && !backfilled).slice(0, scrapeTop || undefined);
    const excerpted = settings.excerpts && !settings.filter ? results.filter(({ excerpt }) => excerpt) : [];
    if (scrape) progress?.(`Reading ${best.length} pages`);
    const sources = await Promise.all(
      (scrape ? best : excerpted).map(async (one) =>
        readSource(one, scrape ? await load(one.url) : undefined, judges, settings)
      ),
    );
    return { results, sources, ranked: false, found: candidates.length, notes: [], warnings };
  } finally {
    finished.abort();
    if (loader) await loader.close();
  }
}

async function openLoader({ allowPrivate, cache, browser, pageTimeoutMs }: Settings): Promise<PageLoader> {
  const { PageLoader } = await import("../page/load.ts");
  return new PageLoader({ allowPrivate, cache, render: browser, save: false, timeoutMs: pageTimeoutMs });
}

async function rankSnippets(hits: FoundPage[], judges: Judges): Promise<FoundPage[]> {
  const texts = hits.map(({ title, url, snippet }) => ({
    headings: [title],
    text: `${snippet} ${urlWords(url)}`,
  }));
  const { order } = await judges.rank(texts, SNIPPET_ENCODE_BUDGET);
  return [...fuseRanks([{ items: order.map((at) => hits[at]) }, { items: hits, weight: 0.8 }], RANK_OFFSET).keys()];
}
