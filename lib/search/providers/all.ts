import { type UsageError, usageError } from "../../io/failure.ts";
import { brave } from "./brave.ts";
import { duckduckgo } from "./duckduckgo.ts";
import { exa } from "./exa.ts";
import { parallel } from "./parallel.ts";
import type { Provider } from "./provider.ts";
import { searxng } from "./searxng.ts";
import { tavily } from "./tavily.ts";

/** The search providers. */
export type SearchProvider = "searxng" | "brave" | "exa" | "parallel" | "tavily" | "ddg";

/** In the order of the chain. */
export const PROVIDERS: Record<SearchProvider, Provider> = { searxng, brave, exa, parallel, tavily, ddg: duckduckgo };
export const PROVIDER_NAMES = Object.keys(PROVIDERS) as SearchProvider[];

/** The provider of this name, or undefined for `auto` or no name. `origin` is what a refusal blames. */
export function providerNamed(written: string | undefined, origin: UsageError["worded"]): SearchProvider | undefined {
  const name = (written ?? "auto").trim().toLowerCase().replace(/^duckduckgo$/, "ddg");
  if (name === "auto") return undefined;
  if (Object.hasOwn(PROVIDERS, name)) return name as SearchProvider;
  throw usageError((spell) =>
    `${origin(spell)} takes one of auto, ${PROVIDER_NAMES.join(", ")}; not ${JSON.stringify(written)}.`
  );
}
