import { usageError } from "../io/failure.ts";

interface Provider {
  label: string;
  /** Absent where the user gives it. */
  baseUrl?: string;
  model?: string;
}

export type ProviderName = "typesafe" | "vercel" | "openrouter" | "opencode" | "kilo" | "cloudflare" | "custom";

/** The services that answer in Jev's format. */
export const PROVIDERS: Record<ProviderName, Provider> = {
  typesafe: { label: "TypeSafe", baseUrl: "https://api.typesafe.ai/v1", model: "jev-latest" },
  vercel: { label: "Vercel AI Gateway", baseUrl: "https://ai-gateway.vercel.sh/typesafe/v1", model: "typesafe-ai/jev" },
  openrouter: { label: "OpenRouter", baseUrl: "https://openrouter.ai/api/v1", model: "~typesafe/jev-latest" },
  opencode: { label: "OpenCode Zen", baseUrl: "https://opencode.ai/zen/v1", model: "jev-1.13" },
  kilo: { label: "Kilo Gateway", baseUrl: "https://api.kilo.ai/api/gateway/typesafe/v1", model: "typesafe/jev-1.13" },
  cloudflare: { label: "Cloudflare AI Gateway", model: "typesafe/jev" },
  custom: { label: "Custom endpoint" },
};

/** A provider and its key, as a credentials file holds them. */
export interface Account {
  provider: ProviderName;
  apiKey?: string;
  /** For `custom` and `cloudflare`. */
  baseUrl?: string;
  model?: string;
}

/** Where requests go. */
export interface Endpoint {
  provider: ProviderName;
  label: string;
  url: string;
  model: string;
  apiKey?: string;
}

export function endpointOf({ provider, apiKey, baseUrl, model }: Account): Endpoint {
  const known = PROVIDERS[provider];
  const base = parseBaseUrl(known.baseUrl ?? baseUrl ?? "");
  const path = provider === "cloudflare" ? `workers-ai/run/${known.model}` : "systemone";
  return {
    provider,
    label: provider === "custom" ? `${known.label} (${new URL(base).host})` : known.label,
    url: `${base}/${path}`,
    model: model ?? known.model ?? PROVIDERS.typesafe.model!,
    apiKey,
  };
}

/** The account for a base URL in the form of TypeSafe's SDK, which leaves out `/v1`. */
export function accountAt(written: string): Account {
  const baseUrl = parseBaseUrl(written).replace(/(\/v1(\/systemone)?)?$/, "/v1");
  const known = (Object.keys(PROVIDERS) as ProviderName[]).find((name) => PROVIDERS[name].baseUrl === baseUrl);
  return { provider: known ?? "custom", baseUrl };
}

/** The URL without a final slash. A refusal does not repeat it, as it may hold a password. */
export function parseBaseUrl(written: string): string {
  const url = URL.canParse(written) ? new URL(written) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search || url.hash) {
    throw usageError("A base URL must start with https:// or http://, and hold no user name, query or fragment.");
  }
  return url.origin + url.pathname.replace(/\/+$/, "");
}

export function isOnLoopback(url: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(url).hostname);
}
