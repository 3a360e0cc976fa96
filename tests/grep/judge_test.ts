import assert from "node:assert/strict";
import { startJevStandIn } from "../support/jev_stand_in.ts";
import { folderWith, freshEnv, run, start } from "../support/run.ts";
import { crowd, jg, jgJson, pathsOf, QUESTION, SHOP } from "./support.ts";

const judged = (jev, args, files) => jgJson([...args, "--judge", "jev"], files, { env: jev.env });

/** The variables of a user who has let code go to this stand-in. */
async function afterAuth(jev) {
  const env = freshEnv({ JEVFETCH_PROGRAM: "jg" });
  const args = ["auth", "--provider", "custom", "--base-url", `${jev.url}/v1`, "--model", "jev-latest", "--stdin"];
  assert.equal((await run(args, { env, stdin: "stand-in-key" })).code, 0);
  return env;
}

Deno.test("confirmed declarations are source, plausible ones leads, and references are followed", async () => {
  await using jev = startJevStandIn({
    answer({ item, body, instructions }) {
      if (body.state.files) {
        return Number(instructions.includes(item.path.includes("_test") ? " test what" : " implement "));
      }
      if (body.state.evidence) return item.name === "roundCents" ? 0.7 : 0;
      return { ApplyDiscount: 0.8, TestApplyDiscount: 0.99, Checkout: 0.3 }[item.name] ?? 0.1;
    },
  });
  const result = await judged(jev, [QUESTION]);
  assert.deepEqual([result.code, result.judge, result.incomplete, result.unjudged], [0, "jev", false, 0]);
  assert.deepEqual(result.declarations.map(({ name, probability }) => [name, probability]), [
    ["ApplyDiscount", 0.8],
    ["roundCents", 0.7],
    ["Checkout", 0.3],
  ]);
  assert.deepEqual(result.files.map(({ blocks, leads }) => [blocks.length, leads.length]), [[1, 0], [1, 0], [0, 1]]);
  assert.deepEqual([result.files[0].roles, result.tests[0].roles], [["implementation"], ["test"]]);
  assert.equal(result.usage.inputTokens, jev.inputTokens());
});

Deno.test("code goes to Jev only with consent, masked, and a repeat is answered from the cache", async () => {
  await using jev = startJevStandIn();
  const secret = "ghp_" + "a1B2c3D4e5F6".repeat(3);
  const folder = folderWith({ ...SHOP, "cart/coupon.go": `package cart\n\nvar couponDiscount = "${secret}"\n` });
  assert.match((await jg([QUESTION], folder, { env: jev.env })).stdout, /Judge: local \(code goes to Jev only after/);
  assert.equal(jev.requests.length, 0);
  const env = await afterAuth(jev);
  assert.match((await jg([QUESTION], folder, { env })).stdout, /Judge: jev \(jev-1\.14\.0; [\d,]+ tokens\)\./);
  const sent = jev.requests.map(({ text }) => text).join();
  assert.ok(sent.includes("couponDiscount") && !sent.includes(secret));
  assert.match((await jg([QUESTION], folder, { env })).stdout, /Judge: jev \(jev-1\.14\.0; 0 tokens, [\d,]+ cached\)/);
  assert.equal(jev.requests.map(({ text }) => text).join(), sent);
});

Deno.test("with nothing confirmed, the next shortlist is judged once and --walk is suggested", async () => {
  await using jev = startJevStandIn({ answer: () => 0.1 });
  const result = await judged(jev, [QUESTION], crowd(80));
  const asked = new Set(jev.requests.flatMap(({ body }) => pathsOf(Object.values(body.state.declarations))));
  assert.equal(asked.size, 50);
  assert.deepEqual([result.code, result.files], [0, []]);
  assert.match(result.notes.join(), /--walk/);
});

Deno.test("a search takes at most 50,000 tokens, with a long question and every round", async () => {
  const seen = new Set();
  await using jev = startJevStandIn({ answer: ({ item }) => seen.add(item.path).size > 25 ? 0.9 : 0.1 });
  const result = await judged(jev, [`${QUESTION}\n${"The total is wrong. ".repeat(2000)}`], crowd(60, 8, 40));
  assert.ok(result.files.length > 0 && !result.incomplete);
  assert.ok(jev.inputTokens() > 30_000 && jev.inputTokens() <= 50_000, `${jev.inputTokens()}`);
});

Deno.test("a limit on tokens or requests is kept, and makes the search incomplete", async () => {
  await using jev = startJevStandIn({ answer: () => 0.1 });
  const folder = folderWith(crowd(25, 3, 10));
  for (const [flag, value] of [["--max-jev-tokens", "3000"], ["--max-requests", "1"]]) {
    jev.requests.length = 0;
    const result = await judged(jev, [QUESTION, flag, value], folder);
    assert.ok(flag === "--max-requests" ? jev.requests.length === 1 : jev.inputTokens() <= 3000);
    assert.deepEqual([result.code, result.incomplete, result.judge], [2, true, "jev"]);
    assert.ok(result.unjudged > 0 && result.files.length === 10);
    assert.match(result.notes.join(), new RegExp(`${flag} was reached`));
  }
});

Deno.test("when Jev fails, auto falls back and says why, and --judge jev exits 2", async () => {
  await using jev = startJevStandIn();
  const env = await afterAuth(jev);
  const folder = folderWith(SHOP);
  const local = await jgJson([QUESTION, "--judge", "local"], folder, { env });
  for (const fault of ["wrongKey", "noCredits", "firewall", "overloaded", "empty", "html", "outOfRange"]) {
    jev.options.fault = () => fault;
    const result = await jgJson([QUESTION], folder, { env });
    assert.deepEqual([result.code, result.judge, result.files], [0, "local", local.files], fault);
    assert.match(result.judgeReason, /^Jev failed: /);
  }
  jev.options.fault = () => "wrongKey";
  for (const options of [{ env }, {}]) {
    const { code, stdout, stderr } = await jg([QUESTION, "--judge", "jev"], folder, options);
    assert.deepEqual([code, stdout], [2, ""]);
    assert.match(stderr, options.env ? /Jev error: 401/ : /Run jg auth or use jg auth --provider NAME --stdin\.\n/);
  }
});

Deno.test("a declaration that Jev would not take keeps its place among rejected ones", async () => {
  await using jev = startJevStandIn({
    answer: () => 0,
    fault: ({ text }) => text.includes("func ApplyDiscount") ? "firewall" : undefined,
  });
  const result = await judged(jev, [QUESTION]);
  assert.deepEqual([pathsOf(result.files), result.unjudged], [["cart/discount.go"], 1]);
  assert.match(result.files[0].blocks[0].text, /func ApplyDiscount/);
  assert.match(result.notes.join(), /was not rejected/);
});

const DEEP = {
  "src/core/lib/price/rebate.rb": "class Rebate\n  def deduct\n    1\n  end\nend\n",
  "src/core/lib/misc/extra.rb": "class Extra < Rebate\n  def deduct\n    2\n  end\nend\n",
  "src/core/lib/audio/sound.rb": "class Sound\n  def play; end\nend\n",
  "src/main.rb": "puts 1\n",
};

Deno.test("--walk finds code that shares no word with the question, and what extends it in a pruned folder", async () => {
  await using jev = startJevStandIn({
    answer: ({ text, item }) => item.path === "src/core/" || /price|Rebate/.test(text) ? 0.9 : 0.1,
  });
  const folder = folderWith(DEEP);
  assert.deepEqual((await judged(jev, [QUESTION], folder)).files, []);
  const result = await judged(jev, [QUESTION, "--walk"], folder);
  assert.deepEqual(pathsOf(result.files).sort(), ["src/core/lib/misc/extra.rb", "src/core/lib/price/rebate.rb"]);
  assert.ok(result.files.every(({ blocks }) => blocks.length === 1) && result.code === 0);
  const sentAsFiles = jev.requests.flatMap(({ body }) => pathsOf(Object.values(body.state.files ?? {})));
  assert.ok(sentAsFiles.includes("src/main.rb") && !sentAsFiles.includes("src/core/lib/audio/sound.rb"));
});

Deno.test("the walk keeps to its token limit, and says what it left", async () => {
  await using jev = startJevStandIn({ answer: () => 0.9 });
  const result = await judged(jev, ["rebate", "--walk", "--max-jev-tokens", "20000"], crowd(120, 4, 10));
  assert.ok(jev.inputTokens() <= 20_000);
  assert.deepEqual([result.code, result.files.length], [2, 10]);
  assert.match(result.notes.join(), /by samples[^]*--max-jev-tokens was reached/);
});

Deno.test("files that one round of the walk cannot pay for are judged in a later one", async () => {
  await using jev = startJevStandIn({ answer: () => 0.1 });
  const deep = Object.entries(crowd(900)).map(([path, text]) => [`a/b/${path.replace("/", "_")}`, text]);
  const files = { ...crowd(60, 4, 10), ...Object.fromEntries(deep) };
  const result = await judged(jev, ["rebate", "--walk", "--max-jev-tokens", "60000"], files);
  const asked = new Set(jev.requests.flatMap(({ body }) => pathsOf(Object.values(body.state.files ?? {}))));
  assert.deepEqual([result.code, result.unjudged, asked.size], [0, 0, 60]);
  assert.ok(jev.inputTokens() <= 60_000);
});

Deno.test("Ctrl-C prints what rank has found, and exits 130", async () => {
  const asked = Promise.withResolvers();
  await using jev = startJevStandIn({ fault: () => (asked.resolve(), "hang") });
  const child = start(["grep", QUESTION, "--judge", "jev"], { cwd: folderWith(SHOP), env: freshEnv(jev.env) });
  await Promise.all([child.stdin.close(), asked.promise]);
  child.kill("SIGINT");
  const { code, stdout } = await child.output();
  assert.equal(code, 130);
  assert.match(
    new TextDecoder().decode(stdout),
    /; discovery incomplete\.\n[^]*Interrupted\.[^]*func ApplyDiscount[^]*End context\.\n$/,
  );
});
