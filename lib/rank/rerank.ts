import { likenessFeatures } from "./by_likeness.ts";
import { compareTexts, meaningFeatures, type MeaningOptions } from "./by_meaning.ts";
import type { Encoder } from "./encoder.ts";
import { bestFirst, type FeatureColumns, largest, scoresOf, softmax } from "./linear_model.ts";
import { demoteRepeats } from "./repeats.ts";
import { type Rankable, withPrior } from "./signals.ts";
import { LIKENESS_WEIGHTS, MEANING_WEIGHTS } from "./weights.ts";

export { EncoderError, loadEncoder } from "./encoder.ts";

/** Of more texts than this, those that match worst by words are not looked at further. */
const MOST_COMPARED = 1500;
/** The encoder stops early once the texts that it has read are this likely to hold the answer. */
const [SURE_ENOUGH, LEAST_READ] = [0.95, 8];
/** The encoder knows English. For other scripts its vectors are mostly noise, and the words have to count for more. */
const OTHER_SCRIPT_WEIGHT = 1;

/**
 * With guesses, the encoder adds little past this share of its budget, and stops there. So that guesses never change
 * which text the question finds first, that is always decided at this point.
 */
const EARLY_SHARE = 0.55;

export interface Reranked {
  scores: Float64Array;
  /** The scores after the early share of the reading. */
  early: Float64Array;
  features: FeatureColumns;
}

/** Adds the encoder's evidence to that of words: first from its vocabulary, then from its reading of the best texts. */
export async function rerank(
  question: string,
  all: Rankable[],
  known: FeatureColumns,
  encoder: Encoder,
  { isGuessed, ...options }: MeaningOptions & { isGuessed: boolean },
): Promise<Reranked> {
  const compared = all.length <= MOST_COMPARED
    ? [...all.keys()]
    : bestFirst(demoteRepeats(withPrior(known.byWords, all), all)).slice(0, MOST_COMPARED).sort((a, b) => a - b);
  const texts = compared.map((at) => all[at]);
  const features = {
    ...texts.length === all.length
      ? known
      : mapColumns(known, (values) => Float64Array.from(compared, (at) => values[at])),
    ...likenessFeatures(question, texts, encoder),
  } as FeatureColumns;
  const wordWeight = /[^\p{sc=Latin}\P{L}]{2}/u.test(question) ? OTHER_SCRIPT_WEIGHT : 0;
  const scored = (weights: typeof LIKENESS_WEIGHTS): Float64Array =>
    scoresOf(features, weights).map((score, at) => score + wordWeight * features.byWords[at]);

  features.byLikeness = scored(LIKENESS_WEIGHTS);
  const order = contenders(demoteRepeats(withPrior(features.byLikeness, texts), texts));
  const earlyBudget = options.budget * EARLY_SHARE;
  const read = await compareTexts(
    question,
    texts,
    order,
    encoder,
    isGuessed ? { ...options, budget: earlyBudget } : options,
  );
  const [early, scores] = [read.filter(({ spent }, at) => spent <= earlyBudget || at === 0), read].map(
    (comparisons) => {
      Object.assign(features, meaningFeatures(comparisons, texts));
      return amongAll(scored(MEANING_WEIGHTS), compared, known.byWords);
    },
  );
  return { scores, early, features: texts.length === all.length ? features : known };
}

/** Scores for all texts: those that were not compared follow the others, in the order of their words. */
function amongAll(reranked: Float64Array, compared: number[], byWords: Float64Array): Float64Array {
  const floor = Math.min(...reranked) - largest(byWords, -Infinity);
  const scores = byWords.map((score) => score + floor);
  compared.forEach((at, place) => scores[at] = reranked[place]);
  return scores;
}

function mapColumns(columns: FeatureColumns, change: (values: Float64Array) => Float64Array): FeatureColumns {
  return Object.fromEntries(Object.entries(columns).map(([name, values]) => [name, change(values)]));
}

function contenders(scores: Float64Array): number[] {
  const probabilities = softmax(scores);
  let covered = 0;
  return bestFirst(scores).filter((at, place) =>
    (covered += probabilities[at]) - probabilities[at] < SURE_ENOUGH || place < LEAST_READ
  );
}
