import type { TokenCounter } from "../text/tokens.ts";
import type { LoadedPage } from "./loaded_page.ts";
import type { SelectOptions } from "./options.ts";
import type { Passage, PassageSizes } from "./passages.ts";
import type { PageResult } from "./result.ts";

/** What every way of choosing passages works from. */
export interface Reading {
  page: LoadedPage;
  /** The passages to choose from: the page's, or those of the section or pages asked for. */
  passages: Passage[];
  /** How many passages the whole page has. */
  total: number;
  /** The passages of the section that the URL's fragment names. */
  favoured: Set<Passage>;
  /** `maxTokens`, or Infinity. */
  budget: number;
  options: SelectOptions;
  count: TokenCounter;
  /** The same, with the page cut into passages of other sizes. */
  inSizes(sizes: PassageSizes): Reading;
}

/** The part of a result that a way of choosing decides. */
export type Selection = Partial<PageResult> & Pick<PageResult, "status" | "explanation">;

export const FILTERED = {
  status: "filtered",
  explanation: "blocks are quoted from the page; '##' lines are the page's heading path",
} as const;

export const NO_MATCH = {
  status: "no_match",
  explanation: "nothing matched the question; the best blocks are shown, and the page may still hold the answer",
} as const;

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** The note for `$ref` targets that did not fit, if any. */
export function referencesNote(left: number): string[] {
  return left > 0
    ? [`--max-tokens left out ${plural(left, "block")} of $ref targets; --section reads one by its name`]
    : [];
}
