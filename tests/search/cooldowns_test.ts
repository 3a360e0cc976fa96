import assert from "node:assert/strict";
import { cooldownRules } from "../../lib/search/cooldown_rules.ts";
import { Cooldowns } from "../../lib/search/cooldowns.ts";
import { ProviderRefusal } from "../../lib/search/providers/provider.ts";
import { folderWith } from "../support/run.ts";

const HOUR = 3_600_000;
const channel = { name: "exa", base: "https://exa.example" };
const tooMany = new ProviderRefusal("rate", "HTTP 429");

function withClock() {
  const clock = { now: 1e12 };
  const before = Deno.env.get("JEVFETCH_CACHE_DIR");
  Deno.env.set("JEVFETCH_CACHE_DIR", folderWith());
  const cooldowns = new Cooldowns(cooldownRules(() => undefined), () => clock.now);
  before ? Deno.env.set("JEVFETCH_CACHE_DIR", before) : Deno.env.delete("JEVFETCH_CACHE_DIR");
  const refuse = async (refusal = tooMany) => {
    await cooldowns.start(channel, refusal);
    return ((await cooldowns.active(channel)).until - clock.now) / HOUR;
  };
  return { clock, cooldowns, refuse };
}

Deno.test("refusals in a row climb the steps, and the top step allows one probe a day", async () => {
  const { clock, cooldowns, refuse } = withClock();
  for (const hours of [0.25, 1, 4, 12, 24]) {
    assert.equal(await refuse(), hours);
    clock.now += hours * HOUR;
    assert.equal(await cooldowns.reasonToSkip(channel), undefined);
  }
  assert.equal(await refuse(), 72);
  clock.now += 23 * HOUR;
  assert.ok(await cooldowns.reasonToSkip(channel));
  clock.now += HOUR;
  assert.equal(await cooldowns.reasonToSkip(channel), undefined);
  assert.ok(await cooldowns.reasonToSkip(channel));
});

Deno.test("runs refused side by side take one step, and an old cooldown is forgotten", async () => {
  const { clock, refuse } = withClock();
  assert.deepEqual([await refuse(), await refuse(), await refuse()], [0.25, 0.25, 0.25]);
  clock.now += 25 * HOUR;
  assert.equal(await refuse(), 0.25);
});

Deno.test("a provider's own wait is obeyed, up to the top step", async () => {
  const { refuse } = withClock();
  assert.equal(await refuse(new ProviderRefusal("rate", "", HOUR / 60)), 1 / 60);
  assert.equal(await refuse(new ProviderRefusal("rate", "", 1e15)), 72);
});

Deno.test("a skip is news once an hour, and the keyed form is apart", async () => {
  const { clock, cooldowns, refuse } = withClock();
  await refuse(new ProviderRefusal("quota", "HTTP 402"));
  const isNews = async () => (await cooldowns.reasonToSkip(channel)).isNews;
  assert.deepEqual([await isNews(), await isNews(), (clock.now += HOUR, await isNews())], [true, false, true]);
  assert.equal(await cooldowns.active({ ...channel, key: "k" }), undefined);
});
