import assert from "node:assert/strict";
import { startJevStandIn } from "../support/jev_stand_in.ts";
import { seeded } from "../support/random.ts";
import { clientOf, judge, NO, YES } from "./support.ts";

const FATAL = {
  unknownModel: "400: Unknown model.",
  tooManyLevels: "400: A score takes at most 10 levels.",
  wrongKey: "401: Invalid API key.",
  noCredits: "402: No credits left.",
  noKey: "403: No API key.",
  badEncoding: "415: Unsupported encoding",
  badSchema: "422: Field required",
};
const PASSING = {
  timeout: "408: an HTML page",
  rateLimit: "429: Too many requests",
  serverError: "500: an HTML page",
  badGateway: "502: an HTML page",
  overloaded: "529: Overloaded.",
  empty: "200: an empty reply in place of answers",
  html: "200: an HTML page in place of answers",
  noAnswers: "200: an answer is missing or out of range",
  outOfRange: "200: an answer is missing or out of range",
};
const REFUSALS = ["tooLarge", "bodyTooLarge", "firewall"];
const TEXTS = ["port 1", "other 2", "port 3", "other 4", "port 5", "other 6"];
const ALL = [YES, NO, YES, NO, YES, NO];

/** Three requests in turn, of two texts each. */
async function runWith(fault, options = {}) {
  await using standIn = startJevStandIn({ fault, ...options });
  const jev = clientOf(standIn, { concurrency: 1, ...options });
  return { answers: await judge(jev, TEXTS, { maxItems: 2 }), jev, sent: standIn.requests.length };
}

const forEach = (cases, check) => Promise.all(cases.flatMap((fault) => [0, 1].map((at) => check(fault, at))));

Deno.test("a fatal error, first or in the middle, stops everything and keeps what was judged", () =>
  forEach(Object.keys(FATAL), async (fault, at) => {
    const { answers, jev, sent } = await runWith(({ index }) => index === at ? fault : undefined);
    assert.deepEqual(answers, ALL.map((value, item) => item < at * 2 ? value : undefined));
    assert.deepEqual([jev.failure.name, jev.failure.message, sent], ["JevError", FATAL[fault], at + 1]);
  }));

Deno.test("a passing fault or a refusal, first or in the middle, loses nothing", () =>
  forEach([...Object.keys(PASSING), ...REFUSALS], async (fault, at) => {
    const { answers, jev } = await runWith(({ index }) => index === at ? fault : undefined);
    assert.deepEqual([answers, jev.failure, jev.refusal], [ALL, undefined, undefined], fault);
  }));

Deno.test("a fault that lasts leaves the rest unjudged, and is named", () =>
  forEach(Object.keys(PASSING), async (fault, at) => {
    const { answers, jev } = await runWith(({ index }) => index >= at ? fault : undefined);
    assert.deepEqual(answers, ALL.map((value, item) => item < at * 2 ? value : undefined));
    assert.equal(jev.failure.message, `retries exhausted (${PASSING[fault]})`);
  }));

Deno.test("a text that is always refused costs only itself", () =>
  forEach(REFUSALS, async (fault, at) => {
    const { answers, jev } = await runWith(({ text }) => text.includes(TEXTS[at * 3]) ? fault : undefined);
    assert.deepEqual([answers, jev.failure], [ALL.with(at * 3, undefined), undefined]);
    assert.equal(jev.refusal.name, "JevError");
  }));

Deno.test("a batch past the real token limit is halved", async () => {
  await using standIn = startJevStandIn();
  const texts = ["port ", "other ", "port "].map((word) => word.repeat(11_000));
  assert.deepEqual(await judge(clientOf(standIn), texts, { maxTokens: Infinity }), [YES, NO, YES]);
  assert.equal(standIn.requests[0].status, 400);
});

Deno.test("a firewall that refuses everything is a failure, and is not sent every text in turn", async () => {
  await using standIn = startJevStandIn({ fault: () => "firewall" });
  for (const count of [4, 2000]) {
    const jev = clientOf(standIn);
    await judge(jev, Array(count).fill("port"));
    assert.equal(jev.failure?.message, "403: the firewall refused the text");
  }
  assert.ok(standIn.requests.length < 120);
});

Deno.test("a rate limit pauses every request, for no longer than the cap", async () => {
  const limited = new Response("", { status: 429, headers: { "retry-after": "3600" } });
  const arrivals = [];
  await using standIn = startJevStandIn({
    async fault({ index }) {
      arrivals.push(performance.now());
      if (index === 0) return limited;
      await new Promise((resolve) => setTimeout(resolve, 300));
    },
  });
  assert.deepEqual(await judge(clientOf(standIn, { concurrency: 2 }), TEXTS, { maxItems: 2 }), ALL);
  assert.ok(arrivals[2] - arrivals[0] > 1900);
});

Deno.test("a silent server is given up on once, and a slow one is not", async () => {
  const [first, middle, slow, patient] = await Promise.all([
    runWith(() => "hang"),
    runWith(({ index }) => index > 0 ? "hang" : undefined),
    runWith(({ index }) => new Promise((resolve) => setTimeout(resolve, [2000, 4500, 0][index]))),
    runWith(({ index }) => new Promise((resolve) => setTimeout(resolve, index ? 0 : 4500)), { patient: true }),
  ]);
  assert.deepEqual([first.sent, first.jev.failure.message], [1, "retries exhausted (no answer in 4 s)"]);
  assert.deepEqual([middle.sent, middle.answers.filter(Boolean)], [2, [YES, NO]]);
  assert.deepEqual([slow.answers, patient.answers], [ALL, ALL]);
});

Deno.test("a closed port is named, and not tried again by later questions", async () => {
  const standIn = startJevStandIn();
  await standIn.close();
  const jev = clientOf(standIn, { maxRequests: 4 });
  for (let round = 0; round < 2; round++) assert.deepEqual(await judge(jev, ["port"]), [undefined]);
  assert.match(jev.failure.message, /^retries exhausted \(Could not reach 127\.0\.0\.1:\d+: /);
  assert.equal(jev.limitReached, undefined);
});

Deno.test("an error's text loses the key and control characters, and a redirect is not followed", async () => {
  const echo = () => Response.json({ error: { message: "bad key-123\x1b[2J\n" + "x".repeat(900) } }, { status: 401 });
  const { jev } = await runWith(echo, { apiKey: "key-123" });
  assert.match(jev.failure.message, /^401: bad \[key\]␛\[2J x{486}$/);
  const moved = await runWith(() => new Response(null, { status: 307, headers: { location: "/v2/systemone" } }));
  assert.deepEqual([moved.sent, moved.jev.failure.http.status], [1, 307]);
});

Deno.test("whatever the faults, an item has its own answer or none, and a loss has a stated cause", () =>
  Promise.all(Array.from({ length: 30 }, async (_, seed) => {
    const random = seeded(seed);
    const faults = [...Object.keys(PASSING), ...REFUSALS, ...REFUSALS, "noCredits"];
    const { answers, jev } = await runWith(() => random.next() < 0.5 ? random.pick(faults) : undefined);
    answers.forEach((answer, at) => assert.ok(answer === ALL[at] || answer === undefined));
    assert.equal(answers.includes(undefined), Boolean(jev.failure ?? jev.refusal));
  })));

Deno.test("time when the caller is busy is not held against the server", async () => {
  const { answers } = await runWith(async ({ index }) => {
    if (index > 0) return;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 4200);
    await new Promise((resolve) => setTimeout(resolve, 50));
  });
  assert.deepEqual(answers, ALL);
});
