import assert from "node:assert/strict";
import { pack } from "../../lib/pack/pack.ts";
import { seeded } from "../support/random.ts";

const sum = (sizes) => sizes.reduce((total, size) => total + size, 0);

Deno.test("it chooses what trying the items one by one would, from any guess", () => {
  for (let seed = 0; seed < 500; seed++) {
    const random = seeded(seed);
    const items = random.some(40, () => 1 + random.below(30));
    const [budget, skips, guess] = [random.below(400), random.below(4), random.below(60)];
    const wanted = [];
    let left = skips;
    for (const item of items) {
      if (sum(wanted) + item <= budget) wanted.push(item);
      else if (left-- === 0) break;
    }
    assert.deepEqual(pack(items, { measure: sum, budget, skips, guess }), wanted, `seed ${seed}`);
  }
});

Deno.test("a long list is not measured whole for a small budget", () => {
  let longest = 0;
  const measure = (chosen) => (longest = Math.max(longest, chosen.length), chosen.length);
  assert.equal(pack(new Array(100_000).fill(1), { measure, budget: 20 }).length, 20);
  assert(longest <= 40);
});
