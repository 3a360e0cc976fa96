import type { Features, Weights } from "../../lib/rank/linear_model.ts";

/** The items that one question ranks, and which of them the labels name. */
export interface Example {
  rows: Features[];
  isGold: boolean[];
  /** How far the question is of the second kind, from 0 to 1; see `Weight`. */
  mix: number;
  /** Its share of the loss; 1 unless given. */
  importance?: number;
}

export interface FitOptions {
  /** The features that may count against an item. The weights of all others are at least 0. */
  signed: string[];
  /** The L2 penalty on the weights. */
  shrink: number;
  /** The L2 penalty on the difference between a feature's two weights. */
  tie: number;
  /** Weights for the first kind of question that are given, not fitted. */
  fixedFirst?: Weights;
  /** 100 unless given. Many features that say much the same take more. */
  steps?: number;
}

const STEP_SIZE = 0.25;

/** The weights under which each gold item is likeliest to beat all that are not gold: a softmax loss, minimised by Adam. */
export function fit(
  examples: Example[],
  names: string[],
  { signed, shrink, tie, fixedFirst, steps = 100 }: FitOptions,
): Weights {
  const size = names.length;
  const packed = examples.filter(({ isGold }) => isGold.includes(true)).map((example) => ({
    ...example,
    values: Float32Array.from(example.rows.flatMap((row) => names.map((name) => row[name]))),
  }));
  // The first weight of every feature, then the second.
  const [weights, momentum, variance] = [0, 0, 0].map(() => new Float64Array(size * 2));
  if (fixedFirst) weights.set(names.map((name) => [fixedFirst[name] ?? 0].flat()[0]));
  for (let step = 1; step <= steps; step++) {
    const gradient = weights.map((weight, at) =>
      2 * shrink * weight + 2 * tie * (weight - weights[(at + size) % (size * 2)])
    );
    for (const example of packed) addGradient(gradient, weights, example);
    for (let at = fixedFirst ? size : 0; at < size * 2; at++) {
      momentum[at] += 0.1 * (gradient[at] - momentum[at]);
      variance[at] += 0.01 * (gradient[at] ** 2 - variance[at]);
      const direction = momentum[at] / (1 - 0.9 ** step) / (Math.sqrt(variance[at] / (1 - 0.99 ** step)) + 1e-6);
      weights[at] -= STEP_SIZE * (1 - 0.9 * step / steps) * direction;
      if (!signed.includes(names[at % size])) weights[at] = Math.max(0, weights[at]);
    }
  }
  const rounded = (at: number): number => Math.round(weights[at] * 100) / 100;
  const hasKinds = examples.some(({ mix }) => mix > 0);
  return Object.fromEntries(
    names.map((name, at) => [name, hasKinds ? [rounded(at), rounded(size + at)] : rounded(at)]),
  );
}

function addGradient(gradient: Float64Array, weights: Float64Array, example: Example & { values: Float32Array }): void {
  const { values, isGold, mix, importance = 1 } = example, size = weights.length / 2;
  const blended = weights.slice(0, size).map((weight, at) => weight * (1 - mix) + weights[size + at] * mix);
  const odds = isGold.map((_, row) => {
    let score = 0;
    for (let feature = 0; feature < size; feature++) score += values[row * size + feature] * blended[feature];
    return Math.exp(score);
  });
  const others = odds.reduce((sum, value, row) => isGold[row] ? sum : sum + value, 0);
  const golds = odds.filter((_, row) => isGold[row]);
  const inverseTotals = golds.reduce((sum, gold) => sum + 1 / (gold + others), 0);
  const total = new Float64Array(size);
  odds.forEach((value, row) => {
    const byScore = (isGold[row] ? -others / (value + others) : value * inverseTotals) * importance / golds.length;
    for (let feature = 0; feature < size; feature++) total[feature] += byScore * values[row * size + feature];
  });
  total.forEach((value, feature) => {
    gradient[feature] += value * (1 - mix);
    gradient[size + feature] += value * mix;
  });
}

/**
 * Splits for cross-validation that keep each group, such as a page or a repository, whole. Groups are dealt out from
 * the largest down, so that no fold has most of the items.
 */
export function groupedFolds<Item>(
  items: Item[],
  groupOf: (item: Item) => string,
  folds: number,
): { training: Item[]; heldOut: Item[] }[] {
  const groups = [...Map.groupBy(items, groupOf)]
    .sort((a, b) => b[1].length - a[1].length || a[0].localeCompare(b[0])).map(([, own]) => own);
  return Array.from({ length: folds }, (_, fold) => ({
    training: groups.filter((_, at) => at % folds !== fold).flat(),
    heldOut: groups.filter((_, at) => at % folds === fold).flat(),
  }));
}

/** Replaces the body of each `const NAME: Weights = {...}` of a source file, and keeps the rest of it. */
export function writeWeights(path: string, byName: Record<string, Weights>): void {
  let source = Deno.readTextFileSync(path);
  for (const [constant, weights] of Object.entries(byName)) {
    const body = new RegExp(`(?<=const ${constant}: Weights = \\{)[^}]*`);
    if (!body.test(source)) throw new Error(`${path} does not declare ${constant}`);
    const lines = Object.entries(weights).map(([name, weight]) =>
      `\n  ${name}: ${typeof weight === "number" ? weight : `[${weight.join(", ")}]`},`
    );
    source = source.replace(body, `${lines.join("")}\n`);
  }
  Deno.writeTextFileSync(path, source);
}
