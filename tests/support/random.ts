/** A seeded generator, so that a failing property test fails the same way again. */
export function seeded(seed) {
  let state = seed >>> 0;
  const next = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  next();
  const below = (limit) => Math.floor(next() * limit);
  return {
    next,
    below,
    pick: (items) => items[below(items.length)],
    /** Between one and `most` results of `make`. */
    some: (most, make) => Array.from({ length: 1 + below(most) }, (_, at) => make(at)),
  };
}
