/** What is known of one file or declaration, by the name of each rule. */
export type Evidence = Record<string, number>;

/** What each rule is worth for a short question, and for a bug report. */
export type Weights = Record<string, [short: number, report: number]>;

/** The weighted sum of the evidence. A difference of 1 between two scores is about e times the odds. */
export function scoreOf(evidence: Evidence, weights: Weights, reportness: number): number {
  let score = 0;
  for (const rule in weights) {
    score += evidence[rule] * (weights[rule][0] * (1 - reportness) + weights[rule][1] * reportness);
  }
  return score;
}

/** Keeps the best of a weak field from counting as much as a real match. */
const WEAK_EVIDENCE = 0.5;

/** Puts each rule's evidence on a scale of 0 to 1: the root of its share of the best, as a little tells much. */
export function scaled(rows: Evidence[]): Evidence[] {
  for (const rule in rows[0]) {
    const best = largest(rows.map((row) => row[rule])) + WEAK_EVIDENCE;
    for (const row of rows) row[rule] = Math.sqrt(row[rule] / best);
  }
  return rows;
}

/** The largest of some numbers, and at least 0. */
export function largest(values: ArrayLike<number>): number {
  let best = 0;
  for (let at = 0; at < values.length; at++) if (values[at] > best) best = values[at];
  return best;
}
