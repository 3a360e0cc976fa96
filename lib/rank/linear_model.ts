/** A feature's weight, or its weights for two kinds of question. `mix`, from 0 to 1, blends the first into the second. */
export type Weight = number | [number, number];
export type Weights = Record<string, Weight>;

/** The features of one item, by name. */
export type Features = Record<string, number>;

/** The features of many items: for each name, a value an item. */
export type FeatureColumns<Name extends string = string> = Record<Name, Float64Array>;

function blended(weight: Weight, mix: number): number {
  return typeof weight === "number" ? weight : weight[0] * (1 - mix) + weight[1] * mix;
}

/** The weighted sum of an item's features. With fitted weights it is a logit: 1 more is e times the odds. */
export function scoreOf(features: Features, weights: Weights, mix = 0): number {
  let score = 0;
  for (const name in weights) score += features[name] * blended(weights[name], mix);
  return score;
}

/** `scoreOf` for every item of the columns. */
export function scoresOf(columns: FeatureColumns, weights: Weights, mix = 0): Float64Array {
  const scores = new Float64Array(Object.values(columns)[0].length);
  for (const name in weights) {
    const [values, weight] = [columns[name], blended(weights[name], mix)];
    for (let at = 0; at < scores.length; at++) scores[at] += weight * values[at];
  }
  return scores;
}

/** Logits as probabilities that add up to 1. */
export function softmax(scores: Float64Array): Float64Array {
  const best = largest(scores, -Infinity);
  const odds = scores.map((score) => Math.exp(score - best));
  const total = odds.reduce((sum, value) => sum + value, 0);
  return odds.map((value) => value / total);
}

/** Indexes from the highest score down; equal scores keep their order. */
export function bestFirst(scores: ArrayLike<number>): number[] {
  return Array.from(scores, (_, at) => at).sort((a, b) => scores[b] - scores[a]);
}

/** The largest of any number of values, and at least `floor`. */
export function largest(values: ArrayLike<number>, floor = 0): number {
  for (let at = 0; at < values.length; at++) if (values[at] > floor) floor = values[at];
  return floor;
}
