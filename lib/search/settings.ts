import { join } from "node:path";
import { usageError } from "../io/failure.ts";
import { readEnv } from "../io/env.ts";
import { homeFolder } from "../io/folders.ts";
import { accountAt, isOnLoopback } from "../settings/jev_providers.ts";
import { badValue, type Config, readConfig } from "./config_file.ts";
import { type CooldownRules, cooldownRules } from "./cooldown_rules.ts";
import { providerNamed } from "./providers/all.ts";
import type { SearchOptions, SearchProvider } from "./types.ts";

/** The options of one search, checked, with variables, the config file and defaults filled in. */
export interface Settings extends SearchOptions {
  num: number;
  sources: number;
  minResults: number;
  filter: boolean;
  dedupe: boolean;
  maxOutput: number;
  pageTimeoutMs: number;
  providerTimeoutMs: number;
  /** The only provider to ask. */
  provider?: SearchProvider;
  /** The provider to ask first. */
  firstProvider?: SearchProvider;
  /** SearXNG's address in webctl's settings. */
  searxngUrl?: string;
  cooldown: CooldownRules;
}

/** The least value of each number, and the flag that refusals name. */
const WHOLE_NUMBERS = {
  num: [1, "--num"],
  sources: [1, "--sources"],
  minResults: [0, "--min-results"],
  scrapeTop: [0, "--scrape-top"],
  chunkChars: [1, "--chunk-chars"],
  maxChars: [1, "--max-chars"],
  maxOutput: [0, "--max-output"],
  maxJevTokens: [0, "--max-jev-tokens"],
  pageTimeoutMs: [1, "pageTimeoutMs"],
  providerTimeoutMs: [1, "providerTimeoutMs"],
} as const;

export async function resolveSettings(options: SearchOptions): Promise<Settings> {
  refuseConflicts(options);
  const config = await readConfig(options.configDir);
  const first = config("provider");
  return {
    ...options,
    goal: options.goal?.trim() || undefined,
    num: options.num ?? wholeNumber(config, "num", 1) ?? 20,
    sources: options.sources ?? wholeNumber(config, "sources", 1) ?? 3,
    minResults: options.minResults ?? wholeNumber(config, "min_results", 0) ?? 0,
    // The setting is on the scale of scores, so it says nothing about a probability.
    minScore: options.minScore ?? (options.noul === undefined ? configuredCut(config) : undefined),
    filter: options.filter ?? true,
    dedupe: options.dedupe ?? true,
    maxOutput: options.maxOutput ?? 20_000,
    pageTimeoutMs: options.pageTimeoutMs ?? 10_000,
    providerTimeoutMs: options.providerTimeoutMs ?? 12_000,
    provider: providerNamed(options.provider, "--provider"),
    firstProvider: options.provider || options.site ? undefined : providerNamed(first?.value, first?.origin),
    searxngUrl: config("searxng_url")?.value,
    keysFile: options.keysFile ?? configuredKeysFile(config),
    baseUrl: options.baseUrl ?? configuredJev(config, options),
    model: options.model ?? config("jev.model")?.value,
    cooldown: cooldownRules(config),
  };
}

function refuseConflicts(options: SearchOptions): void {
  const { rubric, noul, minScore, site } = options;
  for (const [name, [least, flag]] of Object.entries(WHOLE_NUMBERS)) {
    const value = options[name as keyof typeof WHOLE_NUMBERS];
    if (value === undefined || (Number.isInteger(value) && value >= least)) continue;
    throw usageError(`${flag} takes a whole number of at least ${least}; not ${value}.`);
  }
  const choices = Object.entries({
    "--multi": options.multi,
    "--random": options.random,
    "--provider": options.provider !== undefined && options.provider !== "auto",
    "--site": site !== undefined,
  }).filter(([, given]) => given).map(([flag]) => flag);
  if (choices.length > 1) throw usageError(`${choices[0]} and ${choices[1]} cannot be used together.`);
  if (rubric && noul !== undefined) throw usageError("--rubric and --noul cannot be used together.");
  if (rubric && (rubric.length < 2 || rubric.length > 10 || rubric.some((level) => !level.trim()))) {
    throw usageError("--rubric takes 2 to 10 levels, lowest first, none of them empty.");
  }
  if (noul?.trim() === "") throw usageError("--noul needs a question.");
  if (options.filterChunks && !options.scrape && site === undefined) {
    throw usageError("--filter-chunks needs --scrape.");
  }
  const highest = noul === undefined ? 10 : 1;
  if (minScore !== undefined && !(minScore >= 0 && minScore <= highest)) {
    throw usageError(`--min-score takes a number from 0 to ${highest}${noul ? " with --noul" : ""}; not ${minScore}.`);
  }
}

function wholeNumber(config: Config, name: string, least: number): number | undefined {
  const setting = config(name);
  if (!setting) return undefined;
  if (/^\d+$/.test(setting.value) && Number(setting.value) >= least) return Number(setting.value);
  throw badValue(setting, `a whole number of at least ${least}`);
}

function configuredCut(config: Config): number | undefined {
  const setting = config("min_score");
  if (!setting) return undefined;
  const cut = Number(setting.value);
  if (cut >= 0 && cut <= 10) return cut;
  throw badValue(setting, "a number from 0 to 10");
}

function configuredKeysFile(config: Config): string | undefined {
  const [path, home] = [config("keys_file")?.value, homeFolder()];
  return home && path?.startsWith("~/") ? join(home, path.slice(2)) : path;
}

/** Whoever may pass flags must not be able to send the user's Jev key to a host of their choice. */
function configuredJev(config: Config, { configDir }: SearchOptions): string | undefined {
  const setting = config("jev.base_url");
  if (!setting?.inFile) return setting?.value;
  if (readEnv("TYPESAFE_BASE_URL")) return undefined;
  const { provider, baseUrl } = accountAt(setting.value);
  if (configDir === undefined || provider === "typesafe" || isOnLoopback(baseUrl!)) return setting.value;
  throw usageError(`${setting.origin} would send your Jev key to another host; set TYPESAFE_BASE_URL to allow that.`);
}
