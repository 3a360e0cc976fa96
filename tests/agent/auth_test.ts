import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { existsSync, readdirSync, statSync } from "node:fs";
import { testNeeding } from "../support/needs.ts";
import { folderWith, freshEnv, run } from "../support/run.ts";
import { hasTerminal, runAtTerminal } from "./terminal.ts";

const fileOf = (env) => `${env.HOME}/.config/jevfetch/credentials.json`;
const saved = (env) => JSON.parse(Deno.readTextFileSync(fileOf(env)));
const asJg = (env) => ({ ...env, JEVFETCH_PROGRAM: "jg" });
const save = (env, provider, stdin, ...more) =>
  run(["auth", "--provider", provider, "--stdin", ...more], { env, stdin });

Deno.test("jg auth saves a private file with consent; jevfetch auth gives none", async () => {
  const env = freshEnv();
  assert.deepEqual(await save(asJg(env), "vercel", " key-one\r\n"), {
    code: 0,
    stdout: "Vercel AI Gateway key saved. Run jg doctor to verify access.\n",
    stderr: "",
  });
  assert.deepEqual(saved(env), {
    version: 1,
    jev: { provider: "vercel", apiKey: "key-one" },
    codeConsent: "https://ai-gateway.vercel.sh/typesafe/v1/systemone",
  });
  assert.deepEqual([fileOf(env), `${env.HOME}/.config/jevfetch`].map((path) => statSync(path).mode & 0o777), [
    0o600,
    0o700,
  ]);

  await save(env, "typesafe", Buffer.from("\ufeffkey-two\r\n", "utf16le"));
  assert.deepEqual([saved(env).jev.apiKey, saved(env).codeConsent], ["key-two", ""]);
});

Deno.test("search keys are saved, listed without being shown, and removed", async () => {
  const env = freshEnv();
  await save(asJg(env), "custom", "key-one", "--base-url", "http://localhost:9/v1/", "--model", "m");
  await save(env, "brave", "key-two");
  await run(["auth", "--provider", "searxng", "--base-url", "http://searx.test:8888"], { env });
  assert.deepEqual(saved(env).search, { brave: "key-two", searxng: "http://searx.test:8888" });
  assert.equal(
    (await run(["auth", "--list"], { env })).stdout.replaceAll(fileOf(env), "FILE"),
    "jev: Custom endpoint (localhost:9), model m, from FILE; code may be sent\nbrave: from FILE\nsearxng: from FILE\n",
  );
  assert.match((await run(["auth", "--remove", "code"], { env })).stdout, /no code is sent/);
  for (const name of ["jev", "brave"]) await run(["auth", "--remove", name], { env });
  assert.deepEqual(saved(env), { version: 1, codeConsent: "", search: { searxng: "http://searx.test:8888" } });
});

Deno.test("bad input is refused, saves nothing and never repeats the key", async () => {
  const env = freshEnv();
  const custom = (url) => save(env, "custom", "sk-1", "--model", "m", "--base-url", url);
  const cases = [
    [() => run(["auth"], { env }), /at a terminal, or use/],
    [() => run(["auth", "sk-1"], { env }), /flags only/],
    [() => run(["auth", "--remove", "exa"], { env }), /Nothing is saved/],
    [() => save(asJg(env), "brave", "sk-1"), /must be one of/],
    [() => save(env, "typesafe", "\n"), /empty/],
    [() => save(env, "typesafe", "sk-1 two"), /one word/],
    [() => save(env, "typesafe", "k".repeat(8193)), /8192/],
    [() => save(env, "typesafe", "sk-1", "--base-url", "https://a.test"), /takes no --base-url/],
    [() => save(env, "cloudflare", "sk-1", "--base-url", "https://a.test", "--model", "m"), /takes no --model/],
    [() => save(env, "custom", "sk-1", "--base-url", "https://a.test"), /needs --model/],
    [() => custom("http://a.test"), /https/],
    [() => custom("https://me:sk-1@a.test"), /no user name/],
    [() => save({ ...env, HOME: "" }, "typesafe", "sk-1"), /set HOME/],
  ];
  for (const [attempt, message] of cases) {
    const { code, stdout, stderr } = await attempt();
    assert.deepEqual([code, stdout], [1, ""]);
    assert.match(stderr, message);
    assert.doesNotMatch(stderr, /sk-1/);
  }
  assert.ok(!existsSync(fileOf(env)));
});

Deno.test("a damaged file is kept beside the new one, and a newer one is left alone", async () => {
  const homeWith = (text) => freshEnv({ HOME: folderWith({ ".config/jevfetch/credentials.json": text }) });
  const env = homeWith('{"search":{"exa":"k"');
  assert.equal((await save(env, "typesafe", "key")).code, 0);
  const folder = `${env.HOME}/.config/jevfetch`;
  const copy = readdirSync(folder).find((name) => name.endsWith(".damaged"));
  assert.equal(Deno.readTextFileSync(`${folder}/${copy}`), '{"search":{"exa":"k"');

  const newer = homeWith('{"version":2}');
  assert.match((await save(newer, "typesafe", "key")).stderr, /needs a newer jevfetch/);
  assert.deepEqual(saved(newer), { version: 2 });
});

testNeeding("python3", hasTerminal, "at a terminal the key is hidden, and Ctrl-C saves nothing", async () => {
  const env = asJg(freshEnv());
  const stopped = await runAtTerminal(["auth"], [["Provider [", "\r"], ["(hidden)", "abc\x03"]], { env });
  assert.deepEqual([stopped.code, existsSync(fileOf(env))], [130, false]);

  const replies = [["Provider [", "7\r"], ["URL:", "https://a.test/v1\r"], ["Model:", "m\r"], [
    "(hidden)",
    "topsecretx\x7f\r",
  ]];
  const { code, screen } = await runAtTerminal(["auth"], replies, { env });
  assert.equal(code, 0);
  assert.match(screen, /will send the source code[^]*Custom endpoint \(a\.test\) key saved/);
  assert.doesNotMatch(screen, /topsecret/);
  assert.deepEqual(saved(env).jev, {
    provider: "custom",
    baseUrl: "https://a.test/v1",
    model: "m",
    apiKey: "topsecret",
  });
});

Deno.test("a credentials file of format version 1 opens, and keeps its keys when one is added", async () => {
  const fixture = Deno.readTextFileSync(new URL("../fixtures/credentials_v1.json", import.meta.url));
  const env = freshEnv({ HOME: folderWith({ ".config/jevfetch/credentials.json": fixture }) });
  const { stdout } = await run(["auth", "--list"], { env });
  assert.match(stdout, /^jev: TypeSafe, .*; code may be sent\nbrave: from .*\nsearxng: from /);
  await save(env, "exa", "new-key");
  const before = JSON.parse(fixture);
  assert.deepEqual(saved(env), { ...before, search: { ...before.search, exa: "new-key" } });
});
