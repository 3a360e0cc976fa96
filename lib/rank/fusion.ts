/** One order of items, best first. Only an item's first place in it counts. */
export interface RankedList<Item> {
  items: Item[];
  /** 1 unless given. */
  weight?: number;
}

/**
 * Reciprocal-rank fusion: an item scores `weight / (offset + place)` in each list that has it, with places from 0. The
 * map runs from the best score down, and equal scores go to the item seen first.
 *
 * @example
 * ```ts
 * const fused = fuseRanks([{ items: ["a", "b"] }, { items: ["c", "b"] }], 60);
 * if ([...fused.keys()].join() !== "b,a,c") throw new Error();
 * ```
 */
export function fuseRanks<Item>(lists: RankedList<Item>[], offset: number): Map<Item, number> {
  const scores = new Map<Item, number>();
  for (const { items, weight = 1 } of lists) {
    [...new Set(items)].forEach((item, place) => scores.set(item, (scores.get(item) ?? 0) + weight / (offset + place)));
  }
  return new Map([...scores].sort((a, b) => b[1] - a[1]));
}
