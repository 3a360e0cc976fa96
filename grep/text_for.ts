import { usageError } from "../lib/io/failure.ts";
import type { NavigateOptions } from "./navigate/navigate.ts";
import type { SearchCodeOptions } from "./options.ts";
import { renderJson, renderPacket } from "./packet/render.ts";

/** The ways of navigating, of which a call takes at most one. */
export interface Navigating {
  refs?: string;
  show?: string;
  /** Outlines the root. */
  outline?: boolean;
}

const WAYS = ["refs", "show", "outline"] as const;
/** The options that only a search takes. */
const OF_SEARCH = ["expect", "patterns", "limit", "walk", "maxSourceBytes"] as const;

export function isNavigating(call: Navigating): boolean {
  return WAYS.some((way) => call[way] !== undefined && call[way] !== false);
}

/** The text that `jg` would print, for callers such as the MCP server. */
export async function textFor(
  question: string,
  root: string,
  options: SearchCodeOptions & Navigating,
): Promise<string> {
  if (isNavigating(options)) return await navigationText(question, { ...options, root });
  const { searchCode } = await import("./search_code.ts");
  return renderPacket(await searchCode(question, { ...options, root }));
}

/** What `--refs`, `--show` or `--outline` prints. */
export async function navigationText(
  question: string,
  { refs, show, outline, ...options }: SearchCodeOptions & NavigateOptions & Navigating,
): Promise<string> {
  const [way, otherWay] = WAYS.filter((way) => isNavigating({ [way]: { refs, show, outline }[way] }));
  const other = otherWay ?? OF_SEARCH.find((name) => options[name] !== undefined);
  if (question || other) {
    throw usageError((spell) => `${spell(way)} cannot go with ${other ? spell(other) : "a question"}.`);
  }
  const { findReferences, outlineCode, renderNavigation, showDeclaration } = await import("./navigate/navigate.ts");
  const result = refs !== undefined
    ? await findReferences(refs, options)
    : show !== undefined
    ? await showDeclaration(show, options)
    : await outlineCode(options.root ?? ".", { ...options, root: undefined });
  return options.json ? renderJson(result) : renderNavigation(result);
}
