/** What a choice of items must fit. */
export interface Packing<Item> {
  /** The size of the whole output with these items, in any unit. It should grow as items are added. */
  measure(chosen: Item[]): number;
  /** The largest size allowed; Infinity for no limit. */
  budget: number;
  /** How many items that do not fit may be passed over for later, smaller ones. With 0, the result is a prefix. */
  skips?: number;
  /** About how many items will fit. A good guess saves measuring. */
  guess?: number;
}

/**
 * Chooses items in the given order, best first, for as long as they fit. The real output is measured, so headers and
 * whatever items share are counted exactly.
 *
 * @example
 * ```ts
 * const chosen = pack(["one", "eleven", "two"], { measure: (words) => words.join(" ").length, budget: 8, skips: 1 });
 * if (chosen.join() !== "one,two") throw new Error(chosen.join());
 * ```
 */
export function pack<Item>(items: Item[], { measure, budget, skips = 0, guess = 1 }: Packing<Item>): Item[] {
  if (budget === Infinity) return items;
  let chosen: Item[] = [];
  for (let next = 0; next < items.length && skips-- >= 0; guess = 1) {
    const withNext = (count: number): Item[] => chosen.concat(items.slice(next, next + count));
    const count = mostThatFit(items.length - next, guess, (count) => measure(withNext(count)) <= budget);
    chosen = withNext(count);
    next += count + 1;
  }
  return chosen;
}

/** An exponential search outwards from the guess, so that a long list is never measured whole for a small budget. */
function mostThatFit(most: number, guess: number, fits: (count: number) => boolean): number {
  let [fitting, overflowing] = [0, most + 1];
  for (let tried = Math.max(1, Math.min(guess, most)), step = 1; overflowing - fitting > 1; step *= 2) {
    const grows = fits(tried);
    [fitting, overflowing] = grows ? [tried, overflowing] : [fitting, tried];
    const middle = (fitting + overflowing) >> 1;
    tried = grows ? Math.min(tried + step, middle) : Math.max(tried - step, middle);
  }
  return fitting;
}
