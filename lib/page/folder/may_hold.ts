import type { CodeIndex } from "../../tree/index/code_index.ts";
import { codeTermsOf } from "../../tree/index/code_terms.ts";

/** A fragment of so many words rules out too little to be worth looking up. */
const MOST_WORDS = 2000;

/** Every document that may hold a text, in any letter case, with any hyphens and as part of longer words. */
export function mayHold(index: CodeIndex, text: string): number[] {
  let files = [...index.files.keys()];
  for (const fragment of new Set(text.normalize("NFKC").match(/[\p{L}\p{N}]{2,}/gu))) {
    const terms = index.wordsContaining(fragment, { acrossUnderscores: true }).map((word) => codeTermsOf(word)[0]);
    // The index does not say where stop words are.
    if (terms.length > MOST_WORDS || terms.includes(undefined!)) continue;
    const holders = new Set([...new Set(terms)].flatMap((term) => index.postings(term).files));
    files = files.filter((file) => holders.has(file));
  }
  return files;
}
