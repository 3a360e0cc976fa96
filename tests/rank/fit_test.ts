import assert from "node:assert/strict";
import { fit, groupedFolds } from "../../bench/support/fit.ts";
import { seeded } from "../support/random.ts";

Deno.test("the fitter weighs the features that tell the gold item apart", () => {
  const random = seeded(3);
  const examples = Array.from({ length: 60 }, () => {
    const isGold = [true, false, false, false];
    const rows = isGold.map((gold) => ({ good: random.next() + gold / 2, bad: random.next() - gold / 2, flat: 1 }));
    return { rows, isGold, mix: 0 };
  });
  const weights = fit(examples, ["good", "bad", "flat"], { signed: ["bad"], shrink: 0.1, tie: 0 });
  assert.ok(weights.good > 2 && weights.bad < -2 && weights.flat < 0.5, JSON.stringify(weights));
});

Deno.test("folds hold every item out once, and split no group", () => {
  const items = ["a1", "b1", "a2", "c1", "d1", "c2", "a3"];
  const folds = groupedFolds(items, (item) => item[0], 3);
  assert.deepEqual(folds.flatMap(({ heldOut }) => heldOut).sort(), items.toSorted());
  for (const { training, heldOut } of folds) assert.ok(!training.some((a) => heldOut.some((b) => a[0] === b[0])));
});
