import assert from "node:assert/strict";
import { Jev } from "../../lib/jev/client.ts";
import { endpointOf, PROVIDERS } from "../../lib/settings/jev_providers.ts";
import { startJevStandIn } from "../support/jev_stand_in.ts";
import { folderWith } from "../support/run.ts";
import { clientOf, judge, NO, withEnv, YES } from "./support.ts";

const URLS = {
  typesafe: "https://api.typesafe.ai/v1/systemone",
  vercel: "https://ai-gateway.vercel.sh/typesafe/v1/systemone",
  openrouter: "https://openrouter.ai/api/v1/systemone",
  opencode: "https://opencode.ai/zen/v1/systemone",
  kilo: "https://api.kilo.ai/api/gateway/typesafe/v1/systemone",
  cloudflare: "https://gateway.test/v1/a/g/workers-ai/run/typesafe/jev",
  custom: "https://gateway.test/v1/a/g/systemone",
};

for (const provider of Object.keys(PROVIDERS)) {
  Deno.test(`${provider}: answers, usage, and a wrong key`, async () => {
    await using standIn = startJevStandIn({ apiKey: "right-key" });
    const real = endpointOf({ provider, baseUrl: "https://gateway.test/v1/a/g/" });
    assert.equal(real.url, URLS[provider]);
    const client = (apiKey) =>
      new Jev({ ...real, apiKey, url: standIn.url + new URL(real.url).pathname }, { cache: false });

    const jev = client("right-key");
    const answers = await jev.ask({ query: "port", text: "The port is 7700. \ud83d" }, {
      yes: { type: "noul", instructions: "Does `text` help?" },
      level: { type: "score", instructions: "How far does `text` help?", criteria: ["no", "partly", "fully"] },
    });
    assert.deepEqual([answers.yes, answers.level.value, answers.level.probabilities[2]], [{ value: YES }, 1.96, 0.96]);
    const inputTokens = standIn.inputTokens();
    assert.deepEqual(jev.usage, { inputTokens, cachedInputTokens: 0, requests: 1, models: ["jev-1.14.0"] });
    const [{ body, headers }] = standIn.requests;
    assert.equal(body.model, provider === "cloudflare" ? undefined : real.model);
    assert.equal(headers.has("authorization"), provider !== "cloudflare");
    assert.equal(headers.get("content-encoding"), null);

    const refused = client("wrong-key");
    assert.deepEqual(await judge(refused, ["port"]), [undefined]);
    assert.equal(refused.failure.message, "401: Invalid API key.");
  });
}

const many = (count) => Array.from({ length: count }, (_, at) => `${at % 3 ? "other" : "port"} ${at}`);
const expected = (texts) => texts.map((text) => text.startsWith("port") ? YES : NO);

Deno.test("batches are packed by count and by size, and each reports as it returns", async () => {
  await using standIn = startJevStandIn();
  const texts = [...many(45), "port ".repeat(9000), "other"];
  const seen = [];
  const onAnswers = async (text) => {
    await new Promise((resolve) => setTimeout(resolve, 5));
    seen.push(text);
  };
  assert.deepEqual(await judge(clientOf(standIn), texts, { onAnswers }), expected(texts));
  assert.deepEqual(seen.sort(), texts.sort());
  assert.deepEqual(standIn.requests.map(({ body }) => Object.keys(body.questions).length).sort(), [1, 1, 20, 20, 5]);
});

Deno.test("requests go out together, up to the concurrency", async () => {
  for (const [concurrency, together] of [[undefined, 32], [3, 3]]) {
    const all = Promise.withResolvers();
    let most = 0;
    await using standIn = startJevStandIn({
      async fault() {
        most = Math.max(most, standIn.requests.filter(({ status }) => !status).length);
        if (most === together) all.resolve();
        await all.promise;
      },
    });
    assert.deepEqual(await judge(clientOf(standIn, { concurrency }), many(40), { maxItems: 1 }), expected(many(40)));
    assert.equal(most, together);
  }
});

Deno.test("the limits keep the first items, and are no failure", async () => {
  for (const [options, limit] of [[{ maxJevTokens: 1100 }, "tokens"], [{ maxRequests: 3 }, "requests"]]) {
    await using standIn = startJevStandIn();
    const jev = clientOf(standIn, options);
    assert.deepEqual(await judge(jev, many(5), { maxItems: 1 }), [YES, NO, NO, undefined, undefined]);
    assert.deepEqual([jev.limitReached, jev.failure, standIn.requests.length], [limit, undefined, 3]);
    assert.ok(standIn.inputTokens() <= 1100);
  }
});

Deno.test("retries count against the request limit", async () => {
  await using standIn = startJevStandIn({ fault: () => "rateLimit" });
  await judge(clientOf(standIn, { maxRequests: 2 }), ["port"]);
  assert.equal(standIn.requests.length, 2);
});

Deno.test("secrets are masked in the state and the questions", async () => {
  await using standIn = startJevStandIn();
  const token = "ghp_" + "a1".repeat(18);
  await clientOf(standIn).ask({ deep: [{ text: `use ${token}` }] }, {
    a: { type: "noul", instructions: "Is DB_PASSWORD=hunter2 in `deep`?" },
  });
  const { state, questions } = standIn.requests[0].body;
  assert.deepEqual([state.deep[0].text, questions.a.instructions], [
    "use [masked]",
    "Is DB_PASSWORD=[masked] in `deep`?",
  ]);
});

Deno.test("an abort or a close ends requests under way, and is no failure", async () => {
  for (const how of ["abort", "close"]) {
    const stop = new AbortController();
    await using standIn = startJevStandIn({
      fault() {
        how === "abort" ? stop.abort() : jev.close();
        return "hang";
      },
    });
    const jev = clientOf(standIn, { signal: stop.signal, concurrency: 1, patient: true });
    assert.deepEqual(await judge(jev, many(2), { maxItems: 1 }), [undefined, undefined]);
    assert.deepEqual([jev.failure, standIn.requests.length], [undefined, 1]);
  }
});

async function cachedRun(standIn, texts) {
  const jev = clientOf(standIn, { cache: true });
  assert.deepEqual(await judge(jev, texts), expected(texts));
  await jev.close();
  return jev.usage;
}

Deno.test("the cache answers a repeat, but not after the model changes", () =>
  withEnv({ HOME: folderWith() }, async () => {
    await using standIn = startJevStandIn();
    const first = await cachedRun(standIn, ["port"]);
    assert.deepEqual(await cachedRun(standIn, ["port"]), {
      ...first,
      inputTokens: 0,
      cachedInputTokens: first.inputTokens,
    });
    standIn.options.model = "jev-1.15.0";
    await cachedRun(standIn, ["other"]);
    assert.deepEqual((await cachedRun(standIn, ["port"])).models, ["jev-1.15.0"]);
    assert.equal(standIn.requests.length, 3);
  }));

Deno.test("an alias is not trusted for long, and a damaged cache is a miss", () => {
  const folder = folderWith();
  return withEnv({ JEVFETCH_CACHE_DIR: folder }, async () => {
    await using standIn = startJevStandIn();
    await cachedRun(standIn, ["port"]);
    const { now } = Date;
    Date.now = () => now() + 3_700_000;
    await cachedRun(standIn, ["port"]).finally(() => Date.now = now);
    assert.equal(standIn.requests.length, 2);
    await cachedRun(standIn, ["port"]);
    for (const { name } of Deno.readDirSync(`${folder}/answers`)) Deno.truncateSync(`${folder}/answers/${name}`, 40);
    assert.equal((await cachedRun(standIn, ["port"])).cachedInputTokens, 0);
  });
});

Deno.test("after five minutes one live request decides whether the cached answers hold", () =>
  withEnv({ HOME: folderWith() }, async () => {
    await using standIn = startJevStandIn();
    const { now } = Date;
    const runAfter = async (minutes, texts) => {
      standIn.requests.length = 0;
      Date.now = () => now() + minutes * 60_000;
      const { models } = await cachedRun(standIn, texts).finally(() => Date.now = now);
      return [standIn.requests.length, ...models];
    };
    assert.deepEqual(await runAfter(0, many(80)), [4, "jev-1.14.0"]);
    assert.deepEqual(await runAfter(4, many(80)), [0, "jev-1.14.0"]);
    assert.deepEqual(await runAfter(6, many(80)), [1, "jev-1.14.0"]);
    standIn.options.model = "jev-1.15.0";
    assert.deepEqual(await runAfter(12, many(80)), [4, "jev-1.15.0"]);
    // A request that is live anyway shows an update at once.
    standIn.options.model = "jev-1.16.0";
    assert.deepEqual(await runAfter(12, many(80).with(0, "port changed")), [4, "jev-1.16.0"]);
  }));
