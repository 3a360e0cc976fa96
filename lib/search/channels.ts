import { usageError } from "../io/failure.ts";
import { readEnv } from "../io/env.ts";
import { readSearchKeys, searchVariable } from "../settings/credentials.ts";
import { parseWebUrl } from "./hits.ts";
import { PROVIDER_NAMES, PROVIDERS, type SearchProvider } from "./providers/all.ts";
import type { Form } from "./providers/provider.ts";
import type { Settings } from "./settings.ts";

/** One provider, ready to be asked. */
export interface Channel {
  name: SearchProvider;
  form: Form;
  base: string;
  key?: string;
}

export const HOW_TO_ADD_A_KEY = "To add a provider, run `jevfetch auth`, or set SEARXNG_URL, BRAVE_API_KEY, " +
  "EXA_API_KEY, PARALLEL_API_KEY or TAVILY_API_KEY. To search one site with no provider, use --site URL.";

/** The channels to ask, in order. Keyless services are asked only if nothing is set up, or by name. */
export async function chooseChannels(settings: Settings): Promise<Channel[]> {
  const { channels, setUp } = await availableChannels(settings);
  const named = (name: SearchProvider): Channel => {
    const channel = channels.find((one) => one.name === name);
    if (channel) return channel;
    const advice = setUp.includes(name) ? "a saved key goes only to its own address" : "set it, or run `jevfetch auth`";
    throw usageError(`The provider ${name} needs ${searchVariable(name)}; ${advice}.`);
  };
  if (settings.provider) return [named(settings.provider)];
  const usual = setUp.length ? setUp.map(named) : channels;
  const chain = [...new Set([...settings.firstProvider ? [named(settings.firstProvider)] : [], ...usual])];
  if (!settings.random) return chain;
  return chain.map((channel) => ({ channel, place: Math.random() })).sort((a, b) => a.place - b.place)
    .map(({ channel }) => channel);
}

/** Every provider that can be asked, and the names of those that the user set up. */
export async function availableChannels(settings: Settings): Promise<{ channels: Channel[]; setUp: SearchProvider[] }> {
  const stored = await readSearchKeys(PROVIDER_NAMES, settings.keysFile);
  const setUp: SearchProvider[] = [];
  const channels = PROVIDER_NAMES.flatMap((name): Channel[] => {
    const { keyed, keyless } = PROVIDERS[name];
    const isServer = name === "searxng";
    const variable = isServer ? searchVariable(name) : `JEVFETCH_${name.toUpperCase()}_URL`;
    const moved = settings.providerUrls?.[name] ?? readEnv(variable) ??
      (isServer ? settings.searxngUrl ?? stored.searxng : undefined);
    // A saved key goes only to its provider's own address.
    const key = keyed && (settings.providerKeys?.[name] ?? (moved ? readEnv(searchVariable(name)) : stored[name]));
    if (key && /[^!-~]/.test(key)) throw usageError(`The key for ${name} holds a character that no key has.`);
    if (isServer ? moved : key || (keyed && stored[name])) setUp.push(name);
    const form = key ? keyed : keyless;
    const base = moved ? baseUrlOf(moved, variable) : form?.base;
    return form && base ? [{ name, form, base, key: key || undefined }] : [];
  });
  return { channels, setUp };
}

/** As cooldowns and messages name it: a provider's keyed and keyless forms have separate limits. */
export function labelOf({ name, key }: Channel): string {
  return key ? `${name}+key` : name;
}

/** The refusal does not repeat the URL, which may hold a password. */
function baseUrlOf(written: string, variable: string): string {
  const url = parseWebUrl(written);
  if (!url) throw usageError(`${variable} must be a URL that starts with http:// or https://.`);
  url.search = url.hash = "";
  return url.href.replace(/\/+$/, "");
}
