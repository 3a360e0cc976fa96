const K1 = 1.2;
const B = 0.75;

/** The inverse document frequency of a term that `holding` of `total` documents have. */
export function idf(holding: number, total: number): number {
  return Math.log(1 + (total - holding + 0.5) / (holding + 0.5));
}

/** BM25's saturated term frequency; `relativeLength` is the document's length over the mean. BM25 sums this times `idf`. */
export function saturatedTf(count: number, relativeLength: number, k1 = K1, b = B): number {
  return count * (k1 + 1) / (count + k1 * (1 - b + b * relativeLength));
}
