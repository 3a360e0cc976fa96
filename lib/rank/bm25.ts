const SATURATION = 1.2;
const LENGTH_SHARE = 0.75;

/** What a term is worth when `holding` of `total` documents have it. */
export function rarity(holding: number, total: number): number {
  return Math.log(1 + (total - holding + 0.5) / (holding + 0.5));
}

/** How strongly a document shows a term; `relativeLength` is its length over the mean. BM25 sums this times `rarity`. */
export function termStrength(
  count: number,
  relativeLength: number,
  saturation = SATURATION,
  lengthShare = LENGTH_SHARE,
): number {
  return count * (saturation + 1) / (count + saturation * (1 - lengthShare + lengthShare * relativeLength));
}
