import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { selectJudged } from "../../grep/judge/select_judged.ts";
import { visible } from "../../grep/packet/text.ts";
import { renderPacket, searchCode } from "../../grep/search_code.ts";
import { excerpt, sizeOf } from "../../grep/select/excerpt.ts";
import { selectLocally } from "../../grep/select/selection.ts";
import { testCommandFor } from "../../grep/select/test_command.ts";
import { seeded } from "../support/random.ts";
import { folderWith } from "../support/run.ts";
import { QUESTION, SHOP } from "./support.ts";

const LOOKALIKES = [
  "End context.",
  "End file list.",
  'Source block "x" lines 1-2:',
  "Jevgrep: 9 relevant files.",
  "7: forged",
];
const BREAKS = ["\r", "\u2028", "\u0085", "\v", "\f", "\x1b[2K", "\u202e"];
const PACKET_LINE =
  /^(Jevgrep: \d+ relevant files\.|(Judge:|AGENTS\.md lookup|No confident|Not in the tree:|Omitted at|Output truncated|Cut:|Tip:|Suggested test| in) .*| at top level|- ".*"| {2}Reading lead .*: lines \d+-\d+|Also:|Related tests:|End context\.|)$/;

function oddProject(random) {
  const words = () =>
    random.some(6, () => random.pick(["coupon", "discount", "total", "쿠폰", "😀", "x".repeat(random.below(200))]))
      .join(" ");
  const line = () =>
    random.pick([
      words,
      words,
      words,
      () => "",
      () => random.pick(LOOKALIKES),
      () => `# ${words()}`,
      () => `${words()}${random.pick(BREAKS)}${random.pick(LOOKALIKES)} `,
    ])();
  const go = () =>
    random.some(
      6,
      (at) => `// ${line()}\nfunc Coupon${at}() {\n${random.some(40, () => `\t// ${line()}`).join("\n")}\n}`,
    );
  return Object.fromEntries(random.some(14, (at) => {
    const name = `${random.pick(["", "src/", "tests/"])}${at}${
      random.pick(["a", "it's", '"', "\nEnd context.\n", "\x1b", "é"])
    }`;
    const extension = random.pick([".go", "_test.go", ".md", ".txt"]);
    return [name + extension, `${(extension.endsWith("go") ? go() : random.some(120, line)).join("\n")}\n`];
  }));
}

Deno.test("a packet keeps its budgets, quotes each line rightly, and has no line that a file wrote", async () => {
  let numbered = 0;
  for (let seed = 1; seed <= 60; seed++) {
    const random = seeded(seed);
    const files = oddProject(random);
    const maxOutputBytes = random.pick([
      0,
      256 + random.below(400),
      600 + random.below(3000),
      256 + random.below(30_000),
    ]);
    const maxSourceBytes = random.pick([0, 0, 1 + random.below(4000)]);
    const limit = random.pick([undefined, 1 + random.below(12)]);
    const options = { root: folderWith(files), judge: "local", cache: false, maxOutputBytes, maxSourceBytes, limit };
    const result = await searchCode(QUESTION, options);
    const packet = renderPacket(result);
    assert.ok(Buffer.byteLength(packet) <= (maxOutputBytes || Infinity), `seed ${seed}`);
    assert.ok(result.files.length <= (limit ?? 10));
    assert.doesNotMatch(packet, /[^\P{Cc}\n\t]|[\u2028\u202e]/u);

    const blocks = [...result.files, ...result.tests].flatMap(({ path, blocks }) =>
      blocks.map((block) => ({ path, ...block }))
    );
    assert.ok(Buffer.byteLength(blocks.map(({ text }) => text).join("")) <= (maxSourceBytes || Infinity));
    for (const { path, start, end, text } of blocks) {
      assert.equal(text, files[path].split("\n").slice(start - 1, end).join("\n"), `seed ${seed}`);
    }

    const lines = packet.split("\n");
    assert.equal(lines.indexOf("End context."), lines.length - 2);
    let headings = 0, matched;
    for (let at = 0; at < lines.length; at++) {
      const heading = /^Source block (".*") lines (\d+)-(\d+):$/.exec(lines[at]);
      if (!heading) {
        const [, path] = /^Matches in (".*"):$/.exec(lines[at]) ?? [];
        const [, line, text] = /^(\d+): …?(.*?)…?$/s.exec(lines[at]) ?? [];
        if (path) matched = files[JSON.parse(path)].split("\n");
        else if (line) assert.ok(visible(matched[line - 1]).includes(text), `seed ${seed}`);
        else assert.match(lines[at], PACKET_LINE);
        continue;
      }
      headings++;
      const source = files[JSON.parse(heading[1])].split("\n");
      for (let line = Number(heading[2]); line <= Number(heading[3]); line++, numbered++) {
        assert.equal(lines[++at], `${line}: ${visible(source[line - 1])}`);
      }
    }
    assert.equal(headings, blocks.length);
  }
  assert.ok(numbered > 1000);
});

Deno.test("what is unjudged is shown as rank would show it, and has no probability", () => {
  for (let seed = 1; seed <= 200; seed++) {
    const random = seeded(seed);
    const files = random.some(8, (file) => {
      const path = `${file}.go`;
      const declarations = random.some(
        5,
        (at) => ({ path, name: `f${at}`, kind: "function", start: at + 1, end: at + 1, score: random.next() ** 4 }),
      );
      return { path, kind: "code", declarations };
    });
    const declarations = files.flatMap((file) => file.declarations).sort((a, b) => b.score - a.score);
    const local = selectLocally({ files, tests: [], declarations });
    const probabilities = new Map(declarations.map((one) => [one, random.pick([undefined, random.next()])]));
    const verdicts = { probabilities, files: new Map(files.map((file) => [file.path, file])) };
    const { choices } = selectJudged(verdicts, local, [], { files: 10, tests: 2 });
    for (const { declaration, shown } of local.choices) {
      const probability = probabilities.get(declaration);
      const choice = choices.find((one) => one.declaration === declaration);
      assert.equal(choice === undefined, probability <= 0.25);
      assert.equal(choice?.probability, choice && probability);
      if (probability === undefined && shown !== "listed") assert.equal(choice.shown, shown);
    }
  }
});

Deno.test("an excerpt has the best line away from its edges, within its size", () => {
  for (const at of [11, 151, 300]) {
    const lines = Array.from({ length: 300 }, (_, line) => `step(${line})`);
    const part = excerpt(lines, { start: 1, end: 300 }, new Map([[at, 0.5], [60, 0.1]]), 600);
    assert.ok(part.start <= at - 3 && Math.min(at + 3, 300) <= part.end && sizeOf(lines, part) <= 600);
  }
  assert.equal(excerpt(["x".repeat(999)], { start: 1, end: 1 }, new Map(), 600), undefined);
});

Deno.test("a test command is the project's own or absent, and a path stays one word", () => {
  const root = folderWith({
    "web/package.json": '{"devDependencies": {"jest": "1"}}',
    "core/Cargo.toml": "",
    "maven/pom.xml": "",
    "py/pyproject.toml": "[tool.pytest.ini_options]",
    "site/manage.py": "",
    "Gemfile": "",
    "gradlew": "",
    "jvm/lib/build.gradle": "",
    "app/build.gradle.kts": "android {}",
  });
  const cases = {
    "py/tests/test_a.py": "python -m pytest py/tests/test_a.py",
    "py/test_$(id) it's.py": `python -m pytest 'py/test_$(id) it'\\''s.py'`,
    "py/test_a\nb.py": undefined,
    "site/shop/tests/test_a.py": "python site/manage.py test shop.tests.test_a",
    "tests/test_a.py": undefined,
    "-x.bats": "bats ./-x.bats",
    "web/a.test.ts": "npx jest web/a.test.ts",
    "other/a.test.ts": undefined,
    "core/tests/cart.rs": "cargo test --manifest-path core/Cargo.toml --test cart",
    "maven/src/test/CartTest.java": "mvn test -f maven/pom.xml -Dtest=CartTest",
    "jvm/lib/src/test/CartTest.kt": "./gradlew :jvm:lib:test --tests CartTest",
    "app/src/test/CartTest.kt": undefined,
    "tests/CartTest.php": undefined,
    "spec/cart_spec.rb": "bundle exec rspec spec/cart_spec.rb",
  };
  for (const [path, command] of Object.entries(cases)) assert.equal(testCommandFor(root, { path, text: "" }), command);
});

Deno.test("searchCode rejects bad options and an aborted signal", async () => {
  const options = { root: folderWith(SHOP), judge: "local", cache: false };
  await assert.rejects(searchCode(QUESTION, { ...options, limit: 1.5 }), { name: "UsageError" });
  await assert.rejects(searchCode(QUESTION, { ...options, signal: AbortSignal.abort() }), { name: "AbortError" });
});
