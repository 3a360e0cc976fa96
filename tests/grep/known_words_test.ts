import assert from "node:assert/strict";
import { compilePatterns } from "../../grep/match/patterns.ts";
import { renderPacket, searchCode } from "../../grep/search_code.ts";
import { startJevStandIn } from "../support/jev_stand_in.ts";
import { seeded } from "../support/random.ts";
import { folderWith } from "../support/run.ts";
import { crowd, jg, jgJson, pathsOf, SHOP } from "./support.ts";

const search = (question, root, options) => searchCode(question, { root, judge: "local", cache: false, ...options });
/** Every line that a result prints, as `path:line`. */
const printed = ({ files, tests, matches }) => [
  ...matches.map(({ path, line }) => `${path}:${line}`),
  ...[...files, ...tests].flatMap(({ path, blocks }) =>
    blocks.flatMap(({ start, text }) => text.split("\n").map((_, at) => `${path}:${start + at}`))
  ),
];

const MONITOR = {
  "checks.py": "def status(check):\n    if now() > check.last + GRACE_PERIODS:\n        return 'down'\n",
  "flips.py": "def create_flip(check):\n    return Flip(check)\n",
  "views.py": "from flips import create_flip\n\n\ndef pause(check):\n    create_flip(check)\n",
  "calls/call.py":
    "def create_call(flip):\n    # Create a call for a flip, and call who flips it.\n    return call(flip)\n",
  "docs/hooks.md": "# Hooks\n\nRuns after `create_flip`.\n",
  "pay.java": "class Pay {\n  PayPalClient client = new GraphQLClient();\n}\n",
  "messages.yml": "errors:\n  long: Content too long\n",
  "content.py": "def long_content(content, too):\n    return content is too and long(content)\n",
};

Deno.test("a guess matches in any naming style, and inside a longer name", async () => {
  const root = folderWith(MONITOR);
  for (const expect of ["grace period", "gracePeriod", "Grace-Period", ["nothing_here", "grace_period"]]) {
    const result = await search("when is a job late", root, { expect });
    assert.equal(result.files[0].path, "checks.py");
    assert.match(result.files[0].blocks[0].text, /GRACE_PERIODS/);
  }
  assert.deepEqual(pathsOf((await search("who takes money", root, { expect: "paypal" })).files), ["pay.java"]);
});

Deno.test("a rare guess is printed even from a file that ranks last, with a note", async () => {
  const root = folderWith({ ...crowd(15), "yarn.lock": "left-pad@1.3.0\n" });
  const result = await search("which coupon discount", root, { expect: "left-pad, total" });
  assert.ok(printed(result).includes("yarn.lock:1"));
  assert.match(result.notes.join(), /Only in vendored, .*: left-pad$/);
});

Deno.test("a wrong guess changes nothing but the list of what is missing", async () => {
  const root = folderWith(MONITOR);
  const right = await search("pause a check", root, { expect: "flip" });
  const wrong = await search("pause a check", root, { expect: "flip, kafka, call_create, check content" });
  assert.deepEqual(wrong, { ...right, missing: ["kafka", "call_create", "check content"] });
});

Deno.test("what the tree lacks is named, and what it has in any form is not", async () => {
  const { stdout } = await jg(["where is the graphql check sent to Kafka", "--expect", "avro, views"], MONITOR);
  assert.match(stdout, /\nNot in the tree: sent, Kafka, avro\n/);
  assert.doesNotMatch(stdout, /Tip:/);
});

Deno.test("an identifier or a quoted message outranks its parts, in any kind of file", async () => {
  const root = folderWith(MONITOR);
  const calls = await search("who calls create_flip", root, { limit: 4 });
  assert.deepEqual(pathsOf(calls.files), ["flips.py", "views.py", "docs/hooks.md", "calls/call.py"]);
  for (const line of ["flips.py:1", "views.py:5", "docs/hooks.md:3"]) assert.ok(printed(calls).includes(line), line);
  assert.equal((await search('what says "content too long"', root)).files[0].path, "messages.yml");
});

Deno.test("-e needs no question, has smart case, and names each match's function", async () => {
  const folder = folderWith(SHOP);
  const { stdout } = await jg(["-e", "applydiscount\\(1", "-e", "Cents\\(N", "web"], folder);
  assert.match(stdout, /^Jevgrep: 1 relevant files\./);
  assert.match(stdout, /\n4: \tcart\.ApplyDiscount\(1, nil\)\n/);
  const { matches } = await jgJson(["-e", "applydiscount\\(1"], folder);
  assert.ok(matches.length && matches.every(({ declaration }) => /^(Checkout|TestApplyDiscount)$/.test(declaration)));
  assert.deepEqual((await jgJson(["-e", "Applydiscount"], folder)).files, []);
});

Deno.test("every match is printed or counted, under any limit", async () => {
  const root = folderWith(crowd(40, 2, 3));
  for (const question of ["", "how is the order totalled"]) {
    for (const options of [{}, { maxOutputBytes: 900 }, { limit: 3 }, { maxOutputBytes: 0 }, { maxSourceBytes: 500 }]) {
      const result = await search(question, root, { patterns: ["coupon\\.d"], ...options });
      const shown = renderPacket(result).match(/^\d+: .*coupon\.d/gm).length;
      assert.equal(shown + result.omitted.matches, 240);
      assert.equal(result.files.length + result.omitted.files, 40);
      assert.equal(shown === 240, options.maxOutputBytes === 0);
    }
  }
});

Deno.test("narrowing by the index loses no match", async () => {
  const { some, pick } = seeded(5);
  const words = [
    "the",
    "is",
    "Running",
    "runs",
    "get_user",
    "getUser",
    "HTTPServer",
    "x",
    "42",
    "a1b2c3d4",
    "é",
    "用户名",
    "__",
  ];
  const text = () => some(6, () => some(4, () => pick(words)).join(pick([" ", "", ".", "_", "—"]))).join("\n");
  const files = Object.fromEntries(Array.from({ length: 25 }, (_, at) => [`${at}.txt`, `${text()}\n`]));
  const root = folderWith(files);
  const atoms = [
    "th",
    "is",
    "unn",
    "runs?",
    "t_u",
    "User",
    "ps",
    "42",
    "b2c",
    "户名",
    "é",
    "__",
    "\\b",
    "\\w+",
    "\\.",
    ".",
    "[a-u]",
    "\\x67et",
  ];
  const piece = () =>
    pick([
      () => pick(atoms),
      () => pick(atoms),
      () => `(${pick(atoms)}|${pick(atoms)})${pick(["", "?", "+", "{0,2}"])}`,
    ])();
  let found = 0;
  for (let round = 0; round < 120; round++) {
    const pattern = [piece(), ...some(2, () => pick(["", "", "|"]) + piece())].join("");
    const regexes = compilePatterns([pattern]).map(({ regex }) => regex);
    const expected = Object.entries(files).flatMap(([path, text]) =>
      text.split("\n").slice(0, -1).flatMap((line, at) =>
        regexes.some((one) => one.test(line)) ? `${path}:${at + 1}` : []
      )
    );
    const shown = printed(await search("", root, { patterns: [pattern], maxOutputBytes: 0 }));
    assert.deepEqual(expected.filter((line) => !shown.includes(line)), [], pattern);
    found += expected.length;
  }
  assert.ok(found > 1000);
});

Deno.test("a pattern that would backtrack for ever just runs", async () => {
  const result = await jgJson(["-e", "(a+)+$"], { "a.txt": `${"a".repeat(5000)}!\nba\n` });
  assert.deepEqual(printed(result).includes("a.txt:2"), true);
});

Deno.test("guesses and patterns feed Jev's shortlist, and Jev is asked the question alone", async () => {
  await using jev = startJevStandIn({ answer: ({ item }) => Number(item.name === "status") });
  const args = ["when is a job late", "--expect", "grace period, zeppelin", "-e", "Pay.al", "--judge", "jev"];
  const result = await jgJson(args, MONITOR, { env: jev.env });
  const sent = jev.requests.map(({ text }) => text).join();
  assert.ok(sent.includes("GRACE_PERIODS") && sent.includes("PayPalClient"));
  assert.doesNotMatch(sent, /zeppelin|grace period|Pay\.al/);
  assert.deepEqual([result.judge, result.declarations[0].name, printed(result).includes("pay.java:2")], [
    "jev",
    "status",
    true,
  ]);
});
