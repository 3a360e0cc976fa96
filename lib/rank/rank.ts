import { bestHolders, missingNames, rareNames } from "./find_names.ts";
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
  /** The start of `order` that should always be shown: `exact`, and each clause's best with the guesses, without them and by BM25. */
  leading: number[];
  /** The names in the question that no text or heading has. */
  missing: string[];
}

/** How likely the guesses are to be all wrong. The question alone keeps this share of the probability. */
const WRONG_GUESSES = 0.08;
/** The weights were fitted on single pages. In a whole folder, the many unlikely texts would outweigh the likely ones. */
const MOST_RIVALS = 100;
/** Added to the logit of a text that holds an id of the question. */
const HOLDS_ID = 9;

/** Orders texts for a question: by BM25, by the encoder unless `judge` is `words`, and by the guesses in `expect`. */
export async function rankTexts(question: string, texts: Rankable[], options: RankOptions = {}): Promise<Ranking> {
  const { clauses, ...outcome } = await scoreTexts(question, texts, options);
  const names = namesIn(question), rare = rareNames(names, texts);
  const probabilities = new Float64Array(texts.length);
  const firsts: number[] = [];
  for (const { clause, alone, early, guessed, features } of texts.length > 0 ? clauses : []) {
    const prior = withPrior(new Float64Array(texts.length), texts);
    for (const { text, isId, holders } of rare) {
      if (isId && clause.includes(text)) { for (const at of holders) prior[at] += HOLDS_ID; }
    }
    const adjusted = (logits: Float64Array): Float64Array => logits.map((logit, at) => logit + prior[at]);
    const mixture = guessed ? [[guessed, 1 - WRONG_GUESSES], [alone, WRONG_GUESSES]] as const : [[alone, 1]] as const;
    for (const [logits, share] of mixture) {
      amongRivals(demoteRepeats(adjusted(logits), texts)).forEach((value, at) => probabilities[at] += share * value);
    }
    for (const logits of guessed ? [guessed, early] : [early]) {
      const scores = adjusted(logits);
      firsts.push(scores.indexOf(largest(scores, -Infinity)));
    }
    // The encoder can bury a rare word that is no name by its shape, so the best text by BM25 is kept too.
    const byBm25 = features.words.indexOf(1);
    if (!guessed && byBm25 >= 0 && !texts[byBm25].hidden && !texts[byBm25].peripheral) firsts.push(byBm25);
  }
  const scores = probabilities.map(Math.log);
  const exact = bestHolders(rare, scores);
  const leading = [...new Set([...exact, ...firsts])];
  const best = largest(scores, -Infinity);
  leading.forEach((at, place) => scores[at] = best + (leading.length - place) / 100);
  const missing = missingNames(names, textsAndHeadings(texts));
  return { ...outcome, scores, order: bestFirst(scores), probabilities, exact, leading, missing };
}

/** A softmax in which only the best texts share the probability. */
function amongRivals(scores: Float64Array): Float64Array {
  const rivals = scores.toSorted().subarray(-MOST_RIVALS), best = rivals.at(-1)!;
  const total = rivals.reduce((sum, score) => sum + Math.exp(score - best), 0);
  return scores.map((score) => Math.exp(score - best) / total);
}

function* textsAndHeadings(texts: Rankable[]): Iterable<string> {
  for (const [at, { text, headings }] of texts.entries()) {
    if (headings !== texts[at - 1]?.headings) yield* headings;
    yield text;
  }
}
