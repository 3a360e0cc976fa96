import { largest } from "./linear_model.ts";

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
  /** Its page does not show it, so it ranks last. */
  hidden?: boolean;
  /** A logit from what the caller knows, such as how well its whole page matches. */
  prior?: number;
  /** It is a code sample. */
  code?: boolean;
  /** How much of it is the text of links, from 0 to 1. */
  linkShare?: number;
}

/** Logits that are given, not fitted. No evidence adds up to that of a hidden text. */
const [FAVOURED, HIDDEN] = [3, -100];

/** The scores with what the caller knows of the texts. */
export function withPrior(scores: Float64Array, texts: Rankable[]): Float64Array {
  return scores.map((score, at) => {
    const { favoured, hidden, prior = 0 } = texts[at];
    return score + prior + (favoured ? FAVOURED : 0) + (hidden ? HIDDEN : 0);
  });
}

/** The headings that say most about a text. */
export function nearHeadings({ headings }: Rankable): string {
  return headings.slice(-2).join(" ");
}

export function shareOfBest(scores: Float64Array): Float64Array {
  const best = largest(scores) || 1;
  return scores.map((score) => score / best);
}

/** Z-scores. `slack` is added to the standard deviation, so that nearly equal values do not stand out. */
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
