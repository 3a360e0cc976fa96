import type { CodeIndex, Postings } from "../../lib/tree/index/code_index.ts";
import { codeTermsOf } from "../../lib/tree/index/code_terms.ts";

/** A fragment of more words than this narrows a search too little to pay for looking them up. */
const MAX_WORDS = 3000;
const SHORTEST_FRAGMENT = 2;

/**
 * Postings that together cover every word with this lower-case fragment in it, and perhaps other words. Undefined if
 * the index cannot tell, as for a part of a stop word. Words that are `isKnown` need no cover.
 */
export function postingsHolding(
  fragment: string,
  index: CodeIndex,
  isKnown?: (word: string) => boolean,
): Postings[] | undefined {
  if (fragment.length < SHORTEST_FRAGMENT) return undefined;
  const words = index.wordsContaining(fragment);
  if (words.length > MAX_WORDS) return undefined;
  const terms = new Set<string | undefined>(
    words.filter((word) => !isKnown?.(word)).map((word) => codeTermsOf(word)[0]),
  );
  return terms.has(undefined) ? undefined : [...terms].map((term) => index.postings(term!));
}

/** The files of `postingsHolding`. */
export function filesHolding(fragment: string, index: CodeIndex): Set<number> | undefined {
  const postings = postingsHolding(fragment, index);
  return postings && new Set(postings.flatMap(({ files }) => files));
}
