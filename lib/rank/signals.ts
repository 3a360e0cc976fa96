/** One thing to rank. Neighbours in the list with the same `group` lend each other some of their score. */
export interface Rankable {
  text: string;
  /** Its heading path or title, outermost first. */
  headings: string[];
  group?: unknown;
  /** The reader pointed at it, as with a URL's fragment. */
  favoured?: boolean;
  /** It lies beside its page's main content. */
  peripheral?: boolean;
}

/** Named kinds of evidence, each with a number for every text. */
export type Signals<Name extends string> = Record<Name, Float64Array>;

/** The headings that say most about a text. */
export function nearHeadings({ headings }: Rankable): string {
  return headings.slice(-2).join(" ");
}

export function weighted<Name extends string>(
  signals: Signals<Name>,
  weights: Partial<Record<Name, number>>,
): Float64Array {
  const names = Object.keys(weights) as Name[];
  return signals[names[0]].map((_, at) => names.reduce((sum, name) => sum + weights[name]! * signals[name][at], 0));
}

/** Indexes from the highest score down; equal scores keep their order. */
export function bestFirst(scores: Float64Array): number[] {
  return Array.from(scores.keys()).sort((a, b) => scores[b] - scores[a]);
}

export function shareOfBest(scores: Float64Array): Float64Array {
  const best = scores.reduce((most, score) => Math.max(most, score), 0) || 1;
  return scores.map((score) => score / best);
}

/** How far each value lies from the mean, in deviations. `slack` keeps values that hardly differ from standing out. */
export function standardised(values: Float64Array, slack: number): Float64Array {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const deviation = Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length);
  return values.map((value) => (value - mean) / (deviation + slack));
}

/** For each text, the better score of the two beside it in its group, and at least 0. */
export function bestNeighbour(scores: Float64Array, texts: Rankable[]): Float64Array {
  const beside = (at: number, other: number): number =>
    texts[at].group !== undefined && texts[other]?.group === texts[at].group ? scores[other] : 0;
  return scores.map((_, at) => Math.max(0, beside(at, at - 1), beside(at, at + 1)));
}

/** Scores that are the logs of odds, as chances that add up to 1. */
export function chances(scores: Float64Array): Float64Array {
  const best = scores.reduce((most, score) => Math.max(most, score), -Infinity);
  const odds = scores.map((score) => Math.exp(score - best));
  const total = odds.reduce((sum, value) => sum + value, 0);
  return odds.map((value) => value / total);
}
