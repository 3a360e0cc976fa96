import { join } from "node:path";
import { usageError } from "../io/failure.ts";
import { readEnv } from "../io/env.ts";
import { homeFolder } from "../io/folders.ts";
import { parseExpect } from "../rank/expect.ts";
import { LINKS } from "../select/links.ts";
import { accountAt, isOnLoopback } from "../settings/jev_providers.ts";
import { checkOptions, type NumberRules } from "../settings/options.ts";
import { badValue, type Config, readConfig } from "./config_file.ts";
import { type CooldownRules, cooldownRules } from "./cooldown_rules.ts";
import { providerNamed, type SearchProvider } from "./providers/all.ts";
import type { SearchOptions } from "./types.ts";

/** The options of one search, checked, with variables, the config file and defaults filled in. */
export interface Settings extends SearchOptions {
  expect: string[];
  num: number;
  sources: number;
  minResults: number;
  filter: boolean;
  dedupe: boolean;
  maxOutput: number;
  /** `maxOutput` is the default, which is also a limit in bytes. */
  limitsBytes: boolean;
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

const NUMBER_RULES: NumberRules<SearchOptions> = {
  num: 1,
  sources: 1,
  minResults: 0,
  scrapeTop: 0,
  chunkChars: 1,
  maxChars: 1,
  maxOutput: 0,
  pageTimeoutMs: 1,
  providerTimeoutMs: 1,
};

export async function resolveSettings(options: SearchOptions): Promise<Settings> {
  checkOptions(options, { ...NUMBER_RULES, minScore: [0, options.noul === undefined ? 10 : 1] });
  refuseConflicts(options);
  const config = await readConfig(options.configDir);
  const first = config("provider");
  return {
    ...options,
    goal: options.goal?.trim() || undefined,
    expect: parseExpect(options.expect),
    scrape: options.scrape || options.site !== undefined,
    num: options.num ?? wholeNumber(config, "num", 1) ?? 20,
    sources: options.sources ?? wholeNumber(config, "sources", 1) ?? 3,
    minResults: options.minResults ?? wholeNumber(config, "min_results", 0) ?? 0,
    // The setting is on the scale of scores, so it says nothing about a probability.
    minScore: options.minScore ?? (options.noul === undefined ? configuredCut(config) : undefined),
    filter: options.filter ?? true,
    dedupe: options.dedupe ?? true,
    maxOutput: options.maxOutput ?? 20_000,
    limitsBytes: options.maxOutput === undefined,
    pageTimeoutMs: options.pageTimeoutMs ?? 10_000,
    providerTimeoutMs: options.providerTimeoutMs ?? 12_000,
    provider: providerNamed(options.provider, (spell) => spell("provider")),
    firstProvider: options.provider || options.site ? undefined : providerNamed(first?.value, () => first!.origin),
    searxngUrl: config("searxng_url")?.value,
    keysFile: options.keysFile ?? configuredKeysFile(config),
    jevBaseUrl: options.jevBaseUrl ?? configuredJev(config, options),
    model: options.model ?? config("jev.model")?.value,
    cooldown: cooldownRules(config),
  };
}

function refuseConflicts(options: SearchOptions): void {
  const { rubric, noul, site, multi, random, provider } = options;
  // Ignored, it would let the key meant for that server go to the default one.
  if ((options as { baseUrl?: string }).baseUrl !== undefined) {
    throw usageError("searchWeb takes no baseUrl: the address of Jev's server is jevBaseUrl.");
  }
  if ((options as { onProgress?: unknown }).onProgress !== undefined) {
    throw usageError("searchWeb takes no onProgress: the option is progress.");
  }
  const exclusive = [{ multi, random, provider: provider === "auto" ? undefined : provider, site }, { rubric, noul }];
  for (const choices of exclusive) {
    const [one, other] = Object.entries(choices).filter(([, value]) => (value ?? false) !== false).map(([name]) =>
      name
    );
    if (other) throw usageError((spell) => `${spell(one)} and ${spell(other)} cannot be used together.`);
  }
  if (rubric && (rubric.length < 2 || rubric.length > 10 || rubric.some((level) => !level.trim()))) {
    throw usageError((spell) => `${spell("rubric")} takes 2 to 10 levels, lowest first, none of them empty.`);
  }
  if (options.links !== undefined && !LINKS.includes(options.links)) {
    throw usageError((spell) => `${spell("links")} takes one of ${LINKS.join(", ")}.`);
  }
  if (noul?.trim() === "") throw usageError((spell) => `${spell("noul")} needs a question.`);
  if (options.filterChunks && !options.scrape && site === undefined) {
    throw usageError((spell) => `${spell("filterChunks")} needs ${spell("scrape")}.`);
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
