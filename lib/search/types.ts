import type { Expect } from "../rank/expect.ts";
import type { Links } from "../select/links.ts";
import type { CommonOptions } from "../settings/options.ts";
import type { SearchProvider } from "./providers/all.ts";

/** How `searchWeb` searches. Each option has the flag of the same name; variables and settings fill in the rest. */
export interface SearchOptions extends CommonOptions {
  /** The need behind the query. It guides the scoring and the choice of passages, and goes to no provider. */
  goal?: string;
  /** Words and phrases that the answer may hold. They steer local ranking, and go neither to a provider nor to Jev. */
  expect?: Expect;
  /** Searches this one site, from its own index or links, with no provider. Implies `scrape`. */
  site?: string;
  /** Results asked of each provider, and the most that local ranking keeps; 20 unless given. */
  num?: number;
  /** Providers asked at once and fused; 3 unless given. */
  sources?: number;
  /** Asks this provider only. */
  provider?: SearchProvider | "auto";
  /** Asks every available provider. */
  multi?: boolean;
  /** Tries the providers in a shuffled order. */
  random?: boolean;
  /** The least score from Jev that is kept: 6 of 10 unless given, or a probability of 0.5 with `noul`. */
  minScore?: number;
  /** Tops up to this many results from below the cut. */
  minResults?: number;
  /** Your own levels for Jev's score, lowest first: 2 to 10. */
  rubric?: string[];
  /** A yes-or-no question that Jev answers for each result, in place of a score. */
  noul?: string;
  /** False leaves the results unscored, in the providers' order. */
  filter?: boolean;
  /** False keeps near duplicates. */
  dedupe?: boolean;
  /** Reads the best pages. */
  scrape?: boolean;
  /** Keeps only the relevant chunks of each page, even if more would fit. */
  filterChunks?: boolean;
  /** Pages read: 3 unless given, 0 for all. With `site`, the most pages shown; no limit unless given. */
  scrapeTop?: number;
  /** The longest chunk, in characters; the reader's own sizes unless given. */
  chunkChars?: number;
  /** Considers only this many characters from the start of each page; the whole page unless given. */
  maxChars?: number;
  /** Which links print with their targets; `auto`, the default, is those worth following. */
  links?: Links;
  /** Characters that `renderSearch` may return; 0 for no limit. The default is 20,000, and under 30,000 bytes. */
  maxOutput?: number;
  /** Also returns the results that fell below the cut, and Jev's probabilities. */
  verbose?: boolean;
  /** Without `filter` and `scrape`, returns each provider's long excerpt as `content`. */
  excerpts?: boolean;
  /** Lets results and `site` be on loopback or a private network. */
  allowPrivate?: boolean;
  /** False never starts a browser for a page that needs JavaScript. */
  browser?: boolean;
  /** The time for one page; 10,000 unless given. */
  pageTimeoutMs?: number;
  /** The time for one provider; 12,000 unless given. All providers together get 2.5 times as long. */
  providerTimeoutMs?: number;
  /** Providers' keys, in place of `BRAVE_API_KEY` and the like. */
  providerKeys?: Partial<Record<SearchProvider, string>>;
  /** Providers' base URLs, in place of `SEARXNG_URL`, `JEVFETCH_BRAVE_URL` and the like. */
  providerUrls?: Partial<Record<SearchProvider, string>>;
  /** The folder of webctl's `config.yaml`; `~/webctl` unless given. */
  configDir?: string;
  /** webctl's keys file; `~/secrets/keys.json` unless given. */
  keysFile?: string;
}

/** The text taken from one result's page. */
export interface PageText {
  /** The kept chunks in page order, word for word, under `##` heading paths. */
  content: string;
  /** Why the page could not be read. `content` is then the provider's excerpt, if there is one. */
  scrapeError?: string;
  /** The text is a PDF's text layer. */
  pdf?: boolean;
  /** The chunks that the text was cut into. */
  chunksTotal: number;
  /** The chunks in `content`. */
  chunksKept: number;
  /** Chunks that Jev was meant to judge and did not. They competed by local rank. */
  chunksUnjudged: number;
  /** Why Jev left them unjudged. */
  filterError?: string;
  /** Characters of chunks that were dropped only because `maxOutput` had no room. */
  charsTrimmed: number;
  /** Anything else that was cut or degraded. */
  notes: string[];
}

/** One page that the search found. */
export interface SearchResult {
  /** The page's title, on one line. */
  title: string;
  /** The page's address. */
  url: string;
  /** Up to 600 characters of description. */
  snippet: string;
  /** The providers that found it; `site` for a search of one site. */
  engines: string[];
  /** The URLs of copies that were folded into this result. */
  duplicates: string[];
  /** False for a result below the cut, which is returned only with `verbose`. */
  kept: boolean;
  /** Jev's score, from 0 to 10. Never set by local ranking. */
  score?: number;
  /** Jev's probability of yes, with `noul`. */
  probability?: number;
  /** Jev's confidence in its score, with `verbose`. */
  confidence?: number;
  /** Jev's probability for each level, with `verbose`. */
  probabilities?: Record<string, number>;
  /** The place in the local ranking, from 1, of a result that Jev did not judge. It is an order, not a verdict. */
  rank?: number;
  /** It fell below the cut, and was added to reach `minResults`. */
  backfilled?: boolean;
  /** Why Jev did not judge it, when it judged others. */
  error?: string;
  /** Present if the page was to be read. */
  page?: PageText;
}

/** What `searchWeb` returns. */
export interface SearchOutcome {
  /** The results, best first. */
  results: SearchResult[];
  /** How many of them the budget has room to list. `renderSearch` leaves out the others, unless it quotes their pages. */
  listed: number;
  /** Who ordered the results, or with `filter: false` the chunks; `none` if nothing was judged. */
  judge: "jev" | "local" | "words" | "none";
  /** Why it was not Jev, or not the encoder. */
  judgeReason?: string;
  /** Whether the results were scored, as `filter` asked. */
  filtered: boolean;
  /** Whether `verbose` was asked for. */
  verbose: boolean;
  /** The distinct pages found, before any cut. */
  found: number;
  /** Names in the query that are on none of the pages that were read. */
  missing: string[];
  /** How to get a better result. */
  tip?: string;
  /** What limits these results, in sentences. `renderSearch` prints them. */
  notes: string[];
  /** Providers that failed or were skipped while others answered. */
  warnings: string[];
  /** Input tokens billed by Jev. */
  jevTokens: number;
}
