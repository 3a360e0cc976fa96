import assert from "node:assert/strict";
import { resolveSettings } from "../../lib/search/settings.ts";
import { folderWith } from "../support/run.ts";
import { searchAmong } from "./support.ts";

const withConfig = (yaml) => resolveSettings({ configDir: folderWith({ "config.yaml": yaml }) });

Deno.test("conflicting and impossible options are refused", async () => {
  const refusals = [
    [{ rubric: ["a", "b"], noul: "Is it?" }, /rubric and noul/],
    [{ rubric: ["only"] }, /2 to 10 levels/],
    [{ multi: true }, /multi and provider/],
    [{ random: true }, /random and provider/],
    [{ filterChunks: true }, /^filterChunks needs scrape/],
    [{ minScore: 11 }, /from 0 to 10/],
    [{ minScore: 2, noul: "Is it?" }, /minScore .* from 0 to 1;/],
    [{ chunkChars: 0 }, /^chunkChars/],
    [{ scrapeTop: -1 }, /^scrapeTop/],
    [{ num: NaN }, /^num/],
    [{ baseUrl: "http://127.0.0.1:1" }, /jevBaseUrl/],
    [{ onProgress() {} }, /no onProgress: the option is progress/],
    [{ provider: "serper" }, /takes one of auto, searxng/],
    [{ providerKeys: { exa: "two\nlines" } }, /holds a character/],
  ];
  for (const [options, message] of refusals) {
    await assert.rejects(searchAmong([], "q", options), { name: "UsageError", message });
  }
  await assert.rejects(searchAmong([], " \n"), /query is empty/);
  await assert.rejects(searchAmong([], "long ".repeat(500)), /limit of 2000/);
});

Deno.test("a config file may be empty, nested or dotted", async () => {
  assert.equal((await withConfig("# nothing yet\n")).num, 20);
  const settings = await withConfig("min_score: 7.5\njev.model: m\ncooldown:\n  enabled: false\n  steps: 90s, 1h30m\n");
  assert.deepEqual([settings.minScore, settings.model, settings.cooldown.enabled], [7.5, "m", false]);
  assert.deepEqual(settings.cooldown.stepsMs, [90_000, 5_400_000]);
});

Deno.test("a bad config file is named, and its other lines are not shown", async () => {
  await assert.rejects(withConfig("num: many"), /num in .*config\.yaml takes a whole number/);
  await assert.rejects(withConfig("cooldown: {steps: soon}"), /times such as 15m/);
  await assert.rejects(withConfig("- a list"), /not a map/);
  await assert.rejects(
    withConfig("api_key: hunter2\n  bad: [indent"),
    ({ message }) => /line 2/.test(message) && !/hunter2/.test(message),
  );
});

Deno.test("a config folder named by a flag cannot send the Jev key elsewhere", async () => {
  await assert.rejects(withConfig("jev: {base_url: 'https://jev.example'}"), /another host/);
  assert.equal((await withConfig("jev: {base_url: 'http://127.0.0.1:1'}")).jevBaseUrl, "http://127.0.0.1:1");
});
