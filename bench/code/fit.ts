import type { Evidence, Weights } from "../../grep/rank/model.ts";

/** The candidates of one search, and which of them the labels name. */
export interface Example {
  reportness: number;
  rows: Evidence[];
  isGold: boolean[];
  importance: number;
}

export interface FitOptions {
  /** The rules that may count against a candidate. All others are evidence for it, or nothing. */
  signed: string[];
  /** How hard weights are pulled to zero, and the two weights of a rule to each other. */
  shrink: number;
  tie: number;
  /** Weights for short questions that are given, not fitted. */
  short?: Weights;
}

const STEPS = 100, STEP_SIZE = 0.25;

/** The weights of `rules` under which each gold candidate is likeliest to beat all that are not gold (softmax, Adam). */
export function fit(examples: Example[], rules: string[], { signed, shrink, tie, short }: FitOptions): Weights {
  const size = rules.length;
  const packed = examples.filter(({ isGold }) => isGold.includes(true)).map((example) => ({
    ...example,
    values: Float32Array.from(example.rows.flatMap((row) => rules.map((rule) => row[rule]))),
  }));
  // The weights for short questions, then those for reports.
  const [weights, drift, spread] = [0, 0, 0].map(() => new Float64Array(size * 2));
  if (short) weights.set(rules.map((rule) => short[rule]?.[0] ?? 0));
  for (let step = 1; step <= STEPS; step++) {
    const slope = weights.map((weight, at) =>
      2 * shrink * weight + 2 * tie * (weight - weights[(at + size) % (size * 2)])
    );
    for (const example of packed) addSlope(slope, weights, example);
    for (let at = short ? size : 0; at < size * 2; at++) {
      drift[at] += 0.1 * (slope[at] - drift[at]);
      spread[at] += 0.01 * (slope[at] ** 2 - spread[at]);
      const direction = drift[at] / (1 - 0.9 ** step) / (Math.sqrt(spread[at] / (1 - 0.99 ** step)) + 1e-6);
      weights[at] -= STEP_SIZE * (1 - 0.9 * step / STEPS) * direction;
      if (!signed.includes(rules[at % size])) weights[at] = Math.max(0, weights[at]);
    }
  }
  const rounded = (at: number): number => Math.round(weights[at] * 100) / 100;
  return Object.fromEntries(rules.map((rule, at) => [rule, [rounded(at), rounded(size + at)]]));
}

function addSlope(slope: Float64Array, weights: Float64Array, example: Example & { values: Float32Array }): void {
  const { values, isGold, reportness, importance } = example, size = weights.length / 2;
  const blended = weights.slice(0, size).map((weight, at) =>
    weight * (1 - reportness) + weights[size + at] * reportness
  );
  const odds = isGold.map((_, row) => {
    let score = 0;
    for (let rule = 0; rule < size; rule++) score += values[row * size + rule] * blended[rule];
    return Math.exp(score);
  });
  const others = odds.reduce((sum, value, row) => isGold[row] ? sum : sum + value, 0);
  const golds = odds.filter((_, row) => isGold[row]);
  const pressure = golds.reduce((sum, gold) => sum + 1 / (gold + others), 0);
  const total = new Float64Array(size);
  odds.forEach((value, row) => {
    const pull = (isGold[row] ? -others / (value + others) : value * pressure) * importance / golds.length;
    for (let rule = 0; rule < size; rule++) total[rule] += pull * values[row * size + rule];
  });
  total.forEach((pull, rule) => {
    slope[rule] += pull * (1 - reportness);
    slope[size + rule] += pull * reportness;
  });
}
