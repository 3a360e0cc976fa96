import { type Features, largest } from "../../lib/rank/linear_model.ts";

/** Added to the best value, so that the best of a weak field does not count as much as a real match. */
const SMOOTHING = 0.5;

/** Scales each feature to 0..1, in place: the square root of its share of the best row's. */
export function scaled(rows: Features[]): Features[] {
  for (const name in rows[0]) {
    const best = largest(rows.map((row) => row[name])) + SMOOTHING;
    for (const row of rows) row[name] = Math.sqrt(row[name] / best);
  }
  return rows;
}
