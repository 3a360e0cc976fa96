import assert from "node:assert/strict";
import { startJevStandIn } from "../support/jev_stand_in.ts";
import { onPath, testNeeding } from "../support/needs.ts";
import { folderWith, freshEnv, run } from "../support/run.ts";

const jgDoctor = (extra) => run(["doctor"], { env: freshEnv({ JEVFETCH_PROGRAM: "jg", ...extra }) });

testNeeding("chromium", onPath("chromium"), "a machine with no key passes", async () => {
  const { code, stdout } = await run(["doctor"]);
  assert.match(
    stdout,
    /^Key: none.*\nRun jevfetch auth .*\nBrowser: .* renders pages\.\nEncoder: works\.\nCache: .*\nAll checks passed\.\n$/,
  );
  assert.equal(code, 0);
});

Deno.test("the connection is verified, or its failure explained", async () => {
  await using jev = startJevStandIn({ apiKey: "right", answer: () => 0.9 });
  const label = `Custom endpoint (${new URL(jev.url).host})`;
  const good = await jgDoctor(jev.env);
  assert.equal(good.code, 0, good.stdout);
  assert.ok(good.stdout.includes(`until you run jg auth.\nJev connection verified through ${label}.\n`));

  const wrong = await jgDoctor({ ...jev.env, TYPESAFE_API_KEY: "sk-wrong" });
  const failed = `Jev connection check failed through ${label} (HTTP 401).\nProvider: Invalid API key.\n`;
  assert.ok(wrong.stdout.includes(`${failed}  Fix: Correct TYPESAFE_API_KEY.\n`), wrong.stdout);
  assert.deepEqual([wrong.code, wrong.stdout.includes("sk-wrong")], [1, false]);

  jev.options.answer = () => 0.5;
  assert.match((await jgDoctor(jev.env)).stdout, /Cause: it said no/);
});

Deno.test("jg doctor does not fail for parts that jg does not use", async () => {
  const { code, stdout } = await jgDoctor({ JEVFETCH_CHROME: "/bin/false" });
  assert.match(stdout, /^Key: none.*\nRun jg auth .*\nCache: .*\nAll checks passed\.\n$/);
  assert.equal(code, 0);
});

Deno.test("each broken part gets its fix", async () => {
  const HOME = folderWith({ ".config/jevfetch/credentials.json": "{", "file": "" });
  const { code, stdout } = await run(["doctor"], {
    env: freshEnv({ HOME, JEVFETCH_CHROME: "/bin/false", JEVFETCH_CACHE_DIR: `${HOME}/file/cache` }),
  });
  assert.equal(code, 1);
  assert.match(stdout, /Could not read valid credentials.*\n {2}Fix: Run jevfetch auth again\./);
  assert.match(stdout, /Browser: .*\n {2}Fix: Set JEVFETCH_CHROME/);
  assert.match(stdout, /cannot be written.*\n {2}Fix: Set JEVFETCH_CACHE_DIR/);
});
