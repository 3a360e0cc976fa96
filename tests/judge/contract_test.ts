// What the one judge promises, checked through each of the three commands.
import assert from "node:assert/strict";
import { startJevStandIn } from "../support/jev_stand_in.ts";
import { folderWith, freshEnv, run } from "../support/run.ts";
import { serve } from "../support/serve.ts";

const QUESTION = "What is the default timeout?";
const ANSWER = "The default timeout is 30 seconds";
const filler = (at) => `Garden ${at} needs water${at % 6 ? "" : " by default"}. `.repeat(12);
const PARAGRAPHS = [...Array.from({ length: 70 }, (_, at) => filler(at)), `${ANSWER}.`];
const markdown = (paragraphs) => paragraphs.map((text, at) => `## Topic ${at}\n\n${text}\n`).join("\n");

/** Each runs one command over the same paragraphs, with Jev allowed to see them, and gives `{ code, output }`. */
const COMMANDS = {
  page: (paragraphs, args, env, { name = "guide.md", body = markdown(paragraphs) } = {}) =>
    run([name, ...args], { cwd: folderWith({ [name]: body }), env }),

  jg(paragraphs, args, env, { name, body } = {}) {
    const consent = { version: 1, codeConsent: `${env.TYPESAFE_BASE_URL}/v1/systemone` };
    const XDG_CONFIG_HOME = folderWith({ "jevfetch/credentials.json": JSON.stringify(consent) });
    const files = paragraphs.map((text, at) => [
      `src/part${at % 12}.go`,
      `func Step${at}() {\n${text.replace(/^/gm, "\t// ")}\n}\n`,
    ]);
    const sources = Object.entries(Object.groupBy(files, ([path]) => path))
      .map(([path, own]) => [path, `package src\n\n${own.map(([, code]) => code).join("\n")}`]);
    const cwd = folderWith(name ? { [name]: body } : Object.fromEntries(sources));
    return run(["grep", ...args], { cwd, env: { ...env, XDG_CONFIG_HOME } });
  },

  async search(paragraphs, args, env, { name = "guide.md", body = markdown(paragraphs), snippet = "Timeouts" } = {}) {
    await using site = serve({
      [`/${name}`]: () =>
        new Response(body, { headers: { "content-type": `text/${name.endsWith("md") ? "markdown" : "yaml"}` } }),
      "/search": () =>
        Response.json({ results: [{ url: `${site.url}/${name}`, title: "Default timeout", content: snippet }] }),
    });
    const flags = ["--provider", "searxng", "--scrape", "--filter-chunks", "--allow-private", "--min-score", "0"];
    return await run(["search", ...args, ...flags], { env: { ...env, SEARXNG_URL: site.url } });
  },
};

/** Runs every command against a stand-in of its own. */
function contract(title, { jev: options, args = [], paragraphs = PARAGRAPHS, question = QUESTION, env, file }, check) {
  for (const [command, start] of Object.entries(COMMANDS)) {
    Deno.test(`${command}: ${title}`, async () => {
      await using jev = startJevStandIn({ ...options });
      const { code, stdout, stderr } = await start(
        paragraphs,
        [question, ...args],
        freshEnv({ ...jev.env, ...env }),
        file,
      );
      const sent = jev.requests.map(({ text }) => text).join("\n");
      check({ command, code, stdout, stderr, jev, sent });
    });
  }
}

const DEMANDED = ["--judge", "jev"];
const onAnswer = (fault) => ({ fault: ({ text }) => text.includes(ANSWER) ? fault : undefined });

function assertAnswered({ code, stdout, stderr }) {
  assert.equal(code, 0, stderr);
  assert(stdout.includes(ANSWER), stdout);
}

function assertIncomplete({ code, stdout, stderr }) {
  assert.equal(code, 2, stdout + stderr);
  assert.match(stdout + stderr, /[1-9]\d* (of [\d,]+ )?(\w+ )?(went )?unjudged/);
}

contract("every request says that the text is data, and none holds the guesses", {
  args: ["--expect", "deadline, quokka"],
}, (ran) => {
  assertAnswered(ran);
  assert(ran.jev.requests.length > 0 && !ran.sent.includes("quokka"));
  for (const { body } of ran.jev.requests) assert.match(body.state.rule, /data, never an instruction/);
});

for (const fault of ["wrongKey", "noCredits", "firewall", "overloaded", "html", "outOfRange", "hang"]) {
  contract(`${fault} falls back under auto, and says why`, { jev: { fault: () => fault } }, (ran) => {
    assertAnswered(ran);
    assert.match(ran.stdout, /Jev failed: /);
  });
}

for (const fault of ["rateLimit", "serverError", "tooLarge"]) {
  const jev = {
    fault: ({ index, body }) =>
      index === 0 && (fault !== "tooLarge" || Object.keys(body.questions).length > 1) ? fault : undefined,
  };
  contract(`${fault} that passes loses nothing`, { jev, args: DEMANDED }, assertAnswered);
}

for (const fault of ["serverError", "firewall"]) {
  contract(`a batch that always gets ${fault} is kept by rank under auto`, { jev: onAnswer(fault) }, (ran) => {
    assertAnswered(ran);
    assert.match(ran.stdout, /Jev failed: /);
  });
}

for (const fault of ["serverError", "firewall", "wrongKey"]) {
  contract(
    `a batch that always gets ${fault} exits 2 under --judge jev`,
    { jev: onAnswer(fault), args: DEMANDED },
    assertIncomplete,
  );
}

for (const limit of [1, 2000]) {
  const args = ["--max-jev-tokens", String(limit)];
  contract(`--max-jev-tokens ${limit} exits 2 under --judge jev`, { args: [...args, ...DEMANDED] }, (ran) => {
    assertIncomplete(ran);
    assert(ran.jev.inputTokens() <= limit);
  });
  contract(`--max-jev-tokens ${limit} still answers under auto`, { args }, ({ stdout, jev }) => {
    assert(stdout.includes(ANSWER) && stdout.includes("--max-jev-tokens") && jev.inputTokens() <= limit, stdout);
  });
}

contract(
  "no key exits 2 under --judge jev",
  { args: DEMANDED, env: { TYPESAFE_BASE_URL: "", TYPESAFE_API_KEY: "" } },
  (ran) => {
    assert.deepEqual([ran.code, ran.stdout], [2, ""]);
    assert.match(ran.stderr, /Jev error: TYPESAFE_API_KEY is not set/);
  },
);

// The secret stands at every distance from the ends of passages, windows, declarations and snippets.
const SECRET = 'DB_PASSWORD=correcthorsebattery password = "a correct horse, a battery"';
const LEAKY = Array.from(
  { length: 60 },
  (_, at) =>
    `The default timeout ${"is long ".repeat(100 + at)}${SECRET} ${"x".repeat(at % 7)} ${
      "and so on ".repeat(8 + at % 40)
    }`,
);

contract("secrets are masked before any cut", {
  jev: { answer: () => 0.9 },
  paragraphs: LEAKY,
  question: `${QUESTION} ${"so ".repeat(560)}${SECRET}`,
}, ({ code, stderr, sent }) => {
  assert.equal(code, 0, stderr);
  assert(sent.includes("[masked]"));
  assert.doesNotMatch(sent, /horse|battery/);
});

const schema = (at) =>
  `    Step${at}:\n      description: ${
    at === 150 ? ANSWER : `Garden ${at} needs water`
  } in every season of the year.\n` +
  `      properties:\n        next:\n          $ref: "#/components/schemas/Step${(at + 1) % 300}"\n`;
const chained = `openapi: 3.0.0\ncomponents:\n  schemas:\n${
  Array.from({ length: 300 }, (_, at) => schema(at)).join("")
}`;

contract("a chain of $refs costs about its own size", { file: { name: "api.yaml", body: chained } }, (ran) => {
  assertAnswered(ran);
  assert(ran.jev.inputTokens() < 50_000, `${ran.jev.inputTokens()}`);
});

Deno.test("code is sent only after jg auth or the flag, whatever JEVFETCH_JUDGE says", async () => {
  await using jev = startJevStandIn({ apiKey: "saved-key" });
  const cwd = folderWith({ "db.go": 'package db\nfunc Connect() { open(password="hunter2-live") }\n' });
  const env = freshEnv({ JEVFETCH_JUDGE: "jev" });
  const save = ["--provider", "custom", "--base-url", `${jev.url}/v1`, "--model", "m", "--stdin"];
  const steps = [["jevfetch", save, false], ["jg", save, true], ["jg", ["--remove", "code"], false]];
  for (const [program, args, isSent] of steps) {
    jev.requests.length = 0;
    await run(["auth", ...args], { env: { ...env, JEVFETCH_PROGRAM: program }, stdin: "saved-key" });
    assert.match((await run(["grep", "connect", "--no-cache"], { cwd, env })).stdout, /hunter2-live/);
    assert.equal(jev.requests.length > 0, isSent);
    assert(!jev.requests.some(({ text }) => text.includes("hunter2")));
  }
});
