import type { FlagTable, FlagValues } from "../cli/flags.ts";
import { usageError } from "../io/failure.ts";
import { JUDGES } from "../settings/options.ts";
import { PROVIDER_NAMES, type SearchProvider } from "./providers/all.ts";
import type { SearchOptions } from "./types.ts";

export const SEARCH_FLAGS = {
  expect: {
    type: "texts",
    value: "'WORD, PHRASE'",
    help: "What the answer may hold; it steers ranking, and is sent nowhere",
  },
  goal: { type: "text", short: "g", value: "TEXT", help: "The need behind the query; it goes to no provider" },
  site: { type: "text", value: "URL", help: "Search this one site and read its best pages; needs no provider" },
  scrape: { type: "switch", help: "Read the best pages" },
  "filter-chunks": { type: "switch", help: "Keep only the relevant chunks of each page" },
  "scrape-top": { type: "count", help: "Pages read (3; 0 for all)" },
  "max-output": { type: "count", help: "The most characters printed (20000; 0 for no limit)" },
  "chunk-chars": { type: "count", min: 1, help: "The longest chunk (about a paragraph)" },
  "max-chars": { type: "count", min: 1, help: "Consider only the start of each page (default: the whole page)" },
  links: {
    type: "text",
    choices: ["auto", "all", "none"],
    help: "Which link targets to print (auto: those worth following)",
  },
  num: { type: "count", short: "n", min: 1, help: "Results asked of each provider, and kept by local rank (20)" },
  sources: { type: "count", min: 1, help: "Providers asked at once and fused (3)" },
  provider: { type: "text", short: "p", value: "NAME", help: `Only one of ${PROVIDER_NAMES.join(", ")}` },
  multi: { type: "switch", help: "Ask every available provider" },
  random: { type: "switch", help: "Try the providers in a shuffled order" },
  "min-score": { type: "number", short: "m", help: "The least score from Jev that is kept (6; 0.5 with --noul)" },
  "min-results": { type: "count", help: "Top up to this many results from below the cut" },
  rubric: { type: "text", value: "A,B,C", help: "Your own levels for Jev's score, lowest first" },
  noul: { type: "text", value: "QUESTION", help: "A yes-or-no question for Jev, in place of a score" },
  batch: { type: "switch", help: "Accepted for webctl's sake: results always go to Jev in batches" },
  "no-filter": { type: "switch", help: "Do not score or rank the results" },
  "no-dedupe": { type: "switch", help: "Keep near duplicates" },
  judge: { type: "text", choices: JUDGES, help: "Who decides (auto: Jev with a key, else local)" },
  json: { type: "switch", help: "Print a JSON array" },
  "urls-only": { type: "switch", help: "Print one URL a line" },
  verbose: { type: "switch", short: "v", help: "Add dropped results, probabilities and Jev's tokens" },
  "allow-private": { type: "switch", help: "Let results be on loopback or a private network" },
  "no-browser": { type: "switch", help: "Never start a browser" },
  "no-cache": { type: "switch", help: "Neither read nor write the caches" },
  "page-timeout": { type: "number", min: 0.01, value: "SECONDS", help: "The time for one page (10)" },
  "provider-timeout": { type: "number", min: 0.01, value: "SECONDS", help: "The time for one provider (12)" },
  "max-jev-tokens": { type: "count", help: "Input tokens that Jev may be sent (400000; 0 for no limit)" },
  "config-dir": { type: "text", value: "DIR", help: "The folder of config.yaml (~/webctl)" },
  "keys-file": { type: "text", value: "FILE", help: "webctl's keys file (~/secrets/keys.json)" },
  help: { type: "switch", short: "h", help: "Show this help" },
} as const satisfies FlagTable;

export type SearchFlags = FlagValues<typeof SEARCH_FLAGS>;

/** Refuses webctl's summariser by name, where "unknown flag" would leave its users guessing. */
export function refuseSummariser(args: string[]): void {
  const end = args.includes("--") ? args.indexOf("--") : undefined;
  const flag = args.slice(0, end).map((arg) => arg.split("=")[0]).find((arg) => /^--summari[sz]e[\w-]*$/.test(arg));
  if (!flag) return;
  throw usageError(`${flag} is not offered, as jevfetch only quotes; --scrape --filter-chunks keeps the output short.`);
}

export function optionsFrom(flags: SearchFlags): SearchOptions {
  if (flags.json && flags["urls-only"]) throw usageError("--json and --urls-only cannot be used together.");
  const milliseconds = (seconds?: number) => seconds && Math.round(seconds * 1000);
  return {
    expect: flags.expect,
    goal: flags.goal,
    site: flags.site,
    scrape: flags.scrape,
    filterChunks: flags["filter-chunks"],
    scrapeTop: flags["scrape-top"],
    maxOutput: flags["max-output"],
    chunkChars: flags["chunk-chars"],
    maxChars: flags["max-chars"],
    links: flags.links,
    num: flags.num,
    sources: flags.sources,
    provider: flags.provider as SearchProvider | undefined,
    multi: flags.multi,
    random: flags.random,
    minScore: flags["min-score"],
    minResults: flags["min-results"],
    rubric: flags.rubric?.split(",").map((level) => level.trim()),
    noul: flags.noul,
    filter: !flags["no-filter"],
    dedupe: !flags["no-dedupe"],
    judge: flags.judge,
    verbose: flags.verbose,
    excerpts: flags.json,
    allowPrivate: flags["allow-private"],
    browser: !flags["no-browser"],
    cache: !flags["no-cache"],
    pageTimeoutMs: milliseconds(flags["page-timeout"]),
    providerTimeoutMs: milliseconds(flags["provider-timeout"]),
    maxJevTokens: flags["max-jev-tokens"],
    configDir: flags["config-dir"],
    keysFile: flags["keys-file"],
  };
}
