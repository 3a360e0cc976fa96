import assert from "node:assert/strict";
import { withoutJsonEscapes } from "../../lib/formats/data/json_escapes.ts";
import { blockWith, neededBy, pathOf, read, rejoined, texts } from "./reading.ts";

const range = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const LONG = "Each word here only fills the value. ".repeat(20);

Deno.test("JSON is quoted as written: numbers, duplicate keys, escapes, comments", async () => {
  const source = '{"v": 1.10, /* } */ "id": 12345678901234567890, "v": "\\u00e9"}';
  assert.deepEqual(texts(await read(`\ufeff${source}\n`)), [source]);
});

Deno.test("large JSON values get key paths, and packed items their indexes, minified or not", async () => {
  const value = {
    users: range(100, (at) => ({ id: at, city: `town-${at}` })),
    jobs: [{ name: "backup", text: LONG, at: "noon" }],
  };
  for (const source of [JSON.stringify(value), JSON.stringify(value, null, 2)]) {
    const document = await read(source);
    const [, first, last] = /^users > \[(\d+)\.\.(\d+)\]$/.exec(pathOf(document, "town-50"));
    assert.deepEqual(
      blockWith(document, "town-50").text.match(/town-\d+/g),
      range(last - first + 1, (at) => `town-${+first + at}`),
    );
    assert.equal(pathOf(document, "noon"), "jobs > [0] backup");
    assert.equal(rejoined(document), source);
  }
});

Deno.test("each line of JSON Lines has its index, even after a broken string", async () => {
  const lines = range(4, (at) => JSON.stringify({ text: LONG, mark: `m${at}` }));
  assert.equal(pathOf(await read(lines.join("\n"), "a.jsonl"), "m2"), "[2]");
  assert.equal(pathOf(await read(['{"text": "cut sho', ...lines].join("\n"), "a.jsonl"), "m2"), "[3]");
});

Deno.test("a long string is cut between sentences, never inside an escape", async () => {
  const document = await read(`{"body": "${LONG.repeat(5)}", "cjk": "${"\\u65e5".repeat(500)}"}`);
  const under = (key) => document.blocks.filter(({ section }) => document.sections[section].title === key).slice(1, -1);
  assert.ok(
    under("body").length > 2 && under("body").every(({ text }) => /^ ?Each .*\.$/.test(text) && text.length < 900),
  );
  assert.ok(under("cjk").length > 1 && under("cjk").every(({ text }) => /^日+$/.test(withoutJsonEscapes(text))));
});

Deno.test("a $ref brings its target alone, in JSON and in YAML", async () => {
  const json = JSON.stringify({
    paths: {
      "/pets": { get: { summary: "List pets", schema: { $ref: "#/defs/Pet" } } },
      again: { $ref: "#/paths/~1pets/get" },
    },
    defs: {
      Other: { type: "null" },
      Pet: { owner: { $ref: "#/defs/A%20B" } },
      "A B": { pet: { $ref: "#/defs/Pet" }, gone: { $ref: "#/no" } },
    },
  });
  const yaml = "paths:\n  /pets:\n    summary: List pets\n    $ref: '#/defs/Pet'\ndefs:\n  Other: {type: 'null'}\n" +
    '  Pet:\n    owner:\n      $ref: "#/defs/A%20B"\n  "A B":\n    pet: {$ref: "#/defs/Pet"}\n';
  for (const document of [await read(json, "api.json"), await read(yaml, "api.yaml")]) {
    const pet = blockWith(document, "owner").text;
    assert.deepEqual(neededBy(document, "List pets"), [pet]);
    assert.deepEqual(neededBy(document, "owner"), [blockWith(document, '"A B"').text]);
    assert.deepEqual(neededBy(document, '"A B"'), [pet]);
    assert.doesNotMatch(pet, /Other|"A B"/);
    assert.equal(pathOf(document, "owner"), "defs > Pet");
  }
});

Deno.test("YAML is cut at entries, each with its comment and dash", async () => {
  const source =
    `a: &x 1\nempty:\njobs:\n  - name: build\n    run: |\n      ${LONG}\n  # the second\n  - name: 'test'\n    run: "${LONG}"\n    uses: *x\n---\nother: doc`;
  const document = await read(source, "ci.YML");
  assert.equal(blockWith(document, "second").text, "  # the second\n  - name: 'test'");
  assert.equal(pathOf(document, "uses"), "[0] > jobs > [1] test");
  assert.equal(pathOf(document, "other"), "[1]");
  assert.equal(rejoined(document), source);
});

Deno.test("a YAML template is read as text, with a note", async () => {
  const source = "{{- if .on }}\nkind: Pod\n{{- end }}", document = await read(source, "pod.yaml");
  assert.equal(rejoined(document), source);
  assert.match(document.notes[0], /not valid YAML/);
});

Deno.test("XML keeps its spacing and entities, under the path of its tags", async () => {
  const item = (name) =>
    `<item a="1>2"><title>${name}</title><br/><text><![CDATA[</item> ${LONG}]]></text><end>${name}  &amp;</end></item>`;
  const source = `<?xml version="1.0"?>\n<!DOCTYPE rss [<!ENTITY e "x">]>\n<rss><!-- <old> -->${item("One")}${
    item("Two")
  }</rss>`;
  const document = await read(source);
  assert.equal(pathOf(document, "Two  &amp;"), "rss > item Two");
  assert.equal(rejoined(document), source);
});

Deno.test("TOML tables are headings, but not inside a string", async () => {
  const document = await read(
    'a = """\n[no]\n"""\n\n[tool.ruff] # c\nwidth = 99\n[[bin]]\nname = "x"',
    "pyproject.toml",
  );
  assert.deepEqual(document.sections.map(({ title }) => title), ["tool.ruff", "bin"]);
  assert.equal(pathOf(document, "width"), "tool.ruff");
});

Deno.test("any depth of nesting is read whole, with paths of at most 32 steps", async () => {
  const depth = 100_000;
  const sources = {
    "a.json": "[".repeat(depth) + "]".repeat(depth),
    "a.xml": "<a>".repeat(depth),
    "a.yaml": "[".repeat(depth),
  };
  for (const [name, source] of Object.entries(sources)) {
    const document = await read(source, name);
    assert.equal(rejoined(document), source);
    assert.ok(document.sections.length <= 32);
  }
});

Deno.test("CSV gives the same rows with any separator, quoting, title or hint", async () => {
  const table = [["Name", "Note", "Price"], ["Bolt", "short, thin; a|b", "1,50"], ["Nut", 'two\nlines "M4"', "2,00"], [
    "Pin",
    "",
    "3,25",
  ]];
  const expected = [
    "Name | Note | Price",
    "Bolt | short, thin; a\\|b | 1,50",
    'Nut | two\nlines "M4" | 2,00',
    "Pin |  | 3,25",
  ];
  for (const separator of [",", ";", "\t", "|"]) {
    const cell = (text) => text.includes(separator) || /["\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
    const body = table.map((row) => row.map(cell).join(separator)).join("\r\n");
    for (
      const top of ["", `sep=${separator}\n`, "Parts\n\n", `Parts${separator}${separator}\n${separator}${separator}\n`]
    ) {
      const document = await read(top + body, "parts.csv");
      assert.deepEqual(texts(document), top.startsWith("Parts") ? ["Parts", ...expected] : expected);
      assert.deepEqual(neededBy(document, "Pin"), texts(document).slice(0, -3));
    }
  }
});

Deno.test("a header with unnamed columns is still the header", async () => {
  for (const header of [",total", ",,total", "name,,,"]) {
    const row = range(header.split(",").length, (at) => at + 1).join(",");
    const document = await read(`${header}\n${row}\n${row}\n`, "a.csv");
    assert.ok(document.blocks.at(-1).needs.includes(0), header);
  }
});

Deno.test("CSV with a stray quote loses nothing, and says so", async () => {
  const source = 'a,b\n1,"open\n2,3', document = await read(source, "a.csv");
  assert.equal(rejoined(document), source);
  assert.match(document.notes[0], /line 2/);
});

Deno.test("the rows of a long table share blocks, each with the header", async () => {
  const rows = range(60_000, (at) => `${at} | x${at}`);
  const [header, ...blocks] = (await read(["id | x", ...rows].join("\n").replaceAll(" | ", ","), "a.csv")).blocks;
  assert.equal(header.text, "id | x");
  assert.ok(blocks.length < 3000 && blocks.every(({ needs }) => needs[0] === 0));
  assert.equal(blocks.map(({ text }) => text).join("\n"), rows.join("\n"));
});

Deno.test("a CSV's second table has its own header, and a gap in one table makes none", async () => {
  const first = "name,seats\nFree,1\nTeam,10\n";
  const cases = [
    ["\nregion,price,tax\nEU,5,1\nUS,6,0\nUK,7,2\nCH,8,1\n", ["region | price | tax"]],
    [",\nPrices,\nregion,price\nUS,6\n", ["Prices", "region | price"]],
    ["\nFirm,50\nUS,6\n", ["name | seats"]],
  ];
  for (const [rest, header] of cases) {
    const document = await read(first + rest, "a.csv");
    assert.deepEqual([neededBy(document, "Team"), neededBy(document, "US")], [["name | seats"], header]);
  }
});

Deno.test("an OpenAPI operation is a section, and brings its parameters and required fields", async () => {
  const { dump } = await import("js-yaml");
  const properties = Object.fromEntries(range(40, (at) => [`field${at}`, { description: LONG }]));
  const post = {
    operationId: "embed",
    summary: "Creates a vector",
    description: LONG,
    parameters: [{ name: "dry_run", in: "query" }],
    requestBody: { content: { "application/json": { schema: { $ref: "#/components/schemas/Request" } } } },
    responses: { 429: { description: `${LONG} Slow down.` } },
  };
  const api = {
    paths: {
      "/embeddings": { parameters: [{ name: "tenant", in: "header" }], get: { summary: "Lists them" }, post },
      "/ping": { get: { summary: "Says pong" } },
    },
    components: { schemas: { Request: { properties, required: ["model"] } } },
    openapi: "3.1.0",
  };
  for (const [name, source] of [["a.json", JSON.stringify(api)], ["a.yaml", dump(api)]]) {
    const document = await read(source, name);
    assert.equal(rejoined(document), source.trimEnd());
    assert.deepEqual(["Creates", "Lists", "pong", "tenant"].map((text) => pathOf(document, text)), [
      "paths > POST /embeddings",
      "paths > GET /embeddings",
      "paths > GET /ping",
      "paths > /embeddings",
    ]);
    for (const text of ["Creates", "Slow down"]) {
      assert.match(neededBy(document, text).slice(0, 4).join(), /tenant[^]*dry_run[^]*required[^]*model/);
    }
  }
});

Deno.test("a header of two rows comes along whole", async () => {
  const document = await read("Details,,Values\nname,city,price\nAnn,Faro,3\nBo,Oslo,4\n", "a.csv");
  assert.deepEqual(neededBy(document, "Oslo"), ["Details |  | Values", "name | city | price"]);
});
