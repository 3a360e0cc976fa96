import { missingNames, textsWithRareNames } from "./find_names.ts";
import { bestFirst, largest } from "./linear_model.ts";
import { namesIn } from "./names.ts";
import { demoteRepeats } from "./repeats.ts";
import { type RankOptions, type Scores, scoreTexts } from "./score_texts.ts";
import { type Rankable, withPrior } from "./signals.ts";

export type { Rankable, RankOptions };

export interface Ranking extends Omit<Scores, "clauses"> {
  /** One for each text, about the log of its probability; higher is better. They give an order, not a verdict. */
  scores: Float64Array;
  /** The texts' indexes, best first. */
  order: number[];
  /** How likely each text is to hold the answer, if any does. They add up to about 1 for each clause of the question. */
  probabilities: Float64Array;
  /** The texts that hold a rare name of the question. They lead `order`, and must be shown whatever a judge says. */
  exact: number[];
  /** The start of `order` that should always be shown: `exact`, and each clause's best with the guesses and without. */
  leading: number[];
  /** The names in the question that no text or heading has. */
  missing: string[];
}

/** How likely the guesses are to be all wrong. The question alone keeps this share of the probability. */
const WRONG_GUESSES = 0.08;
/** The weights were fitted on single pages. In a whole folder, the many unlikely texts would outweigh the likely ones. */
const MOST_RIVALS = 100;

/** Orders texts for a question: by BM25, by the encoder unless `judge` is `words`, and by the guesses in `expect`. */
export async function rankTexts(question: string, texts: Rankable[], options: RankOptions = {}): Promise<Ranking> {
  const { clauses, ...outcome } = await scoreTexts(question, texts, options);
  const probabilities = new Float64Array(texts.length);
  const add = (logits: Float64Array, share: number): number => {
    const scores = demoteRepeats(withPrior(logits, texts), texts);
    const rivals = bestFirst(scores).slice(0, MOST_RIVALS), best = scores[rivals[0]];
    const total = rivals.reduce((sum, at) => sum + Math.exp(scores[at] - best), 0);
    scores.forEach((score, at) => probabilities[at] += share * Math.exp(score - best) / total);
    return rivals[0];
  };
  const firsts = texts.length === 0
    ? []
    : clauses.flatMap(({ alone, guessed }) =>
      guessed ? [add(guessed, 1 - WRONG_GUESSES), add(alone, WRONG_GUESSES)] : [add(alone, 1)]
    );
  const scores = probabilities.map(Math.log);
  const names = namesIn(question);
  const exact = textsWithRareNames(names, texts, scores);
  const leading = [...new Set([...exact, ...firsts])];
  const best = largest(scores, -Infinity);
  leading.forEach((at, place) => scores[at] = best + (leading.length - place) / 100);
  const missing = missingNames(names, textsAndHeadings(texts));
  return { ...outcome, scores, order: bestFirst(scores), probabilities, exact, leading, missing };
}

function* textsAndHeadings(texts: Rankable[]): Iterable<string> {
  for (const [at, { text, headings }] of texts.entries()) {
    if (headings !== texts[at - 1]?.headings) yield* headings;
    yield text;
  }
}
