import { escapePattern } from "../text/escape_pattern.ts";
import { termsOf } from "../text/terms.ts";
import { bm25Features } from "./by_words.ts";
import type { FeatureColumns } from "./linear_model.ts";
import type { Postings, TermIndex } from "./postings.ts";
import { nearHeadings, type Rankable } from "./signals.ts";

/** A shorter word is part of too many others: `log` of `technology`. */
const SHORTEST_INSIDE_WORDS = 4;

/**
 * The BM25 features of the caller's guesses. A guess counts by its terms, and once more where it stands literally, which
 * rewards a whole phrase and finds `||` or a part of a German compound. Undefined if no guess is in the texts.
 */
export function guessFeatures(
  guesses: string[],
  texts: Rankable[],
  index: TermIndex,
): FeatureColumns<"guessWords" | "guessSection" | "guessAround"> | undefined {
  if (guesses.length === 0) return undefined;
  const terms = [...new Set(guesses.flatMap(termsOf))].map((term) => index.postings.get(term)!);
  const { words, section, around } = bm25Features([...terms, ...literalPostings(guesses, texts, index)], index);
  return words.some(Boolean) ? { guessWords: words, guessSection: section, guessAround: around } : undefined;
}

function literalPostings(guesses: string[], texts: Rankable[], { groupStarts }: TermIndex): Postings[] {
  const sources = guesses.map((guess) => {
    const escaped = escapePattern(guess.normalize()).replace(/(?<=\w)[ _-](?=\w)/g, "[\\s_-]?");
    return guess.length < SHORTEST_INSIDE_WORDS && /^\w+$/.test(guess) ? `\\b${escaped}\\b` : escaped;
  });
  const [any, patterns] = [new RegExp(sources.join("|"), "i"), sources.map((source) => new RegExp(source, "gi"))];
  const countsIn = (text: string): number[] =>
    any.test(text) ? patterns.map((pattern) => text.match(pattern)?.length ?? 0) : [];
  const postings = guesses.map((): Postings => ({ inText: new Map(), inHeadings: new Map() }));
  let above: number[] = [];
  texts.forEach((item, at) => {
    if (groupStarts[at] === at) above = countsIn(nearHeadings(item));
    above.forEach((count, guess) => count && postings[guess].inHeadings.set(at, count));
    countsIn(item.text).forEach((count, guess) => count && postings[guess].inText.set(at, count));
  });
  return postings;
}
