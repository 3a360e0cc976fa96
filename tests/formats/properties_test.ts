import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { headingPath } from "../../lib/formats/document.ts";
import { seeded } from "../support/random.ts";
import { makeDocx, paragraph, run } from "./make_docx.ts";
import { draw, makePdf } from "./make_pdf.ts";
import { read, rejoined } from "./reading.ts";

const ROUNDS = Number(Deno.env.get("JEVFETCH_FUZZ_ROUNDS") ?? 150);
const COMMON = [
  "\n",
  "\n",
  "\n\n",
  " ",
  "  ",
  "    ",
  "\t",
  "😀",
  "é",
  ". ",
  "x".repeat(300),
  "long words ".repeat(30),
];
const MARKS = {
  json: ["{", "}", "[", "]", ",", ":", '"', '"k":', "\\", "\\u00", "1.10", "//", "/*", "*/", '"$ref":"#/k"', '"name":'],
  xml: ["<a>", "</a>", "<b c='>'/>", "<", ">", "<!--", "-->", "<![CDATA[", "]]>", "<title>", "</title>", '"'],
  yaml: [
    "\nk: ",
    "\n  j: ",
    "\n- ",
    "\n  - ",
    "|\n",
    "'",
    "&a ",
    "*a",
    "\n# ",
    "\n---\n",
    "[a, b]",
    "{a: b}",
    "\n? ",
    "\n$ref: '#/k'",
  ],
  toml: ["[a]", "[[b.c]]", '"""', "'''", " = ", "#"],
  txt: ["=====", "---", "----", "== T", "1.  Title", "2.1 Sub", "\f", "A   [Page 1]", "RFC 1 x", "```", "[[id]]"],
  log: ["\nERROR ", "\n  at ", "\n12:00:01 ", "\nTraceback (", "\nthe same old line 1\n".repeat(3)],
  news: ["\n\nVersion 3.1\n", "\n\nVersion 2.0\n", "\n\n1.0\n---\n", "\n* ", "a (1-1) b; urgency=low\n"],
  man: ["NAME\n       a", "\n\nOPTIONS\n   ", "\n\n   Sub\n       ", "\n\n       -a  ", "\n.TH ", "\n.SH "],
  jsonc: [
    '{"openapi":"3","paths":{',
    '"/a":{',
    '"get":{',
    '"parameters":[',
    '"required":',
    "}",
    "]",
    '"$ref":"#/paths"',
  ],
  mdx: [
    "\n<Tabs>\n",
    "\n<Tab ",
    'title="a">',
    "\n</Tab>",
    "\n</Tabs>",
    '\n=== "a"\n',
    "\n:::{tab} ",
    "\n:::\n",
    "\n# 2.0\n",
    "\n## 1.0\n",
    "```",
  ],
  py: ["# ", "def a():", "\f"],
  csv: [",", ",", ";", '"', '""', "|", "\nsep=,\n"],
  md: [
    "# ",
    "- ",
    "> ",
    "```\n",
    "~~~\n",
    "|",
    "\n|-|-|\n",
    "===",
    "*",
    "`",
    "[",
    "]",
    "![",
    "](#a) ",
    "<div>",
    "<Tab>",
    "<!--",
    "!!! ",
    "\\",
    "[^a]: ",
    "---\n",
  ],
};

/** Random marks of a format between numbered words, so that a lost word can be told. */
function soup(random, marks) {
  return random.some(120, (at) => random.pick([random.pick(marks), random.pick(marks), random.pick(COMMON), `w${at}w`]))
    .join("");
}

function assertSound(document, words, context) {
  const { blocks, sections } = document;
  for (const [at, { section, needs = [], text, kind, line }] of blocks.entries()) {
    assert.ok(section === undefined || section in sections, context);
    assert.ok(line === undefined || line >= (blocks[at - 1]?.line ?? 1), context);
    assert.ok(needs.every((needed) => needed in blocks), context);
    assert.ok(text.isWellFormed() && (text !== "") === (kind !== "heading"), `block ${at} of ${context}`);
  }
  const all = [...blocks.map(({ text, language }) => `${text} ${language}`), ...sections.map(({ title }) => title)]
    .join(" ");
  for (const word of words) assert.ok(all.includes(word), `${word} is lost from ${context}`);
}

for (const [extension, marks] of Object.entries(MARKS)) {
  Deno.test(`no word of random ${extension} is lost, and slices rejoin to the source`, async () => {
    for (let seed = 0; seed < ROUNDS; seed++) {
      const source = soup(seeded(seed), marks), document = await read(source, `a.${extension}`);
      assertSound(document, source.match(/w\d+w/g) ?? [], JSON.stringify(source));
      if (!["markdown", "csv"].includes(document.format) && extension !== "csv") {
        assert.equal(rejoined(document), source.trimEnd());
      }
    }
  });
}

Deno.test("the path of a JSON or YAML slice leads to the values in it", async () => {
  const { dump } = await import("js-yaml");
  for (let seed = 0; seed < ROUNDS; seed++) {
    const random = seeded(seed);
    let count = 0;
    const make = (depth) => {
      if (depth > 4 || (depth > 0 && random.below(3) === 0)) return `w${count++}w${" pad".repeat(random.below(40))}`;
      const values = random.some(5, () => make(depth + 1));
      return random.below(2) ? values : Object.fromEntries(values.map((value, at) => [`k${at}`, value]));
    };
    const value = make(0);
    const sources = [["a.json", JSON.stringify(value, null, random.below(3))], [
      "a.yaml",
      dump(value, { flowLevel: random.pick([-1, 1, 2]) }),
    ]];
    for (const [name, source] of sources) {
      const document = await read(source, name);
      for (const { text, section } of document.blocks) {
        const reached = headingPath(document, section).reduce((node, step) => {
          const [, first, last] = /^\[(\d+)(?:\.\.(\d+))?\]$/.exec(step) ?? [];
          return last ? node.slice(+first, +last + 1) : node[first ?? step];
        }, value);
        for (const word of text.match(/w\d+w/g) ?? []) {
          assert.ok(JSON.stringify(reached).includes(word), `${name} ${seed}`);
        }
      }
    }
  }
});

Deno.test("no word of a PDF is lost, wherever it is drawn", async () => {
  for (let seed = 0; seed < ROUNDS / 3; seed++) {
    const random = seeded(seed), words = [];
    const pages = random.some(3, () =>
      random.some(60, () => {
        words.push(`w${words.length}w`);
        const style = {
          size: random.pick([10, 10, 10, 7, 16]),
          font: random.pick(["Text", "Text", "Code"]),
          turned: random.below(30) === 0,
        };
        const text = words.at(-1) + " and more".repeat(random.below(3));
        return draw(random.pick([72, 72, 90, 200, 320, 320]), 260 + 6 * random.below(80), text, style);
      }));
    const bookmarks = random.below(2)
      ? []
      : random.some(4, () => ({ title: random.pick(words), page: 1, y: random.below(792) }));
    assertSound(await read(makePdf(pages, { bookmarks })), words, `seed ${seed}`);
  }
});

Deno.test("a PDF with damaged bytes is read or refused in one sentence", async () => {
  const intact = makePdf([[draw(72, 200, "One")], [draw(72, 200, "Two")]], {
    bookmarks: [{ title: "One", page: 1, y: 9 }],
  });
  for (let seed = 0; seed < ROUNDS / 3; seed++) {
    const random = seeded(seed), bytes = intact.slice();
    random.some(12, () => bytes[9 + random.below(bytes.length - 9)] = random.pick([32, 48, 57, 47, 60, 40, 0]));
    await read(bytes).then(
      (document) => assertSound(document, [], `seed ${seed}`),
      (error) => assert.match(`${error.name} ${error.message}`, /^UnsupportedContent application\/pdf is .*\.$/),
    );
  }
});

Deno.test("a PDF of random operators is read or refused, and never crashes the reader", async () => {
  const operators =
    "q Q BT ET Tj TJ Td Tm T* Tf Tz Tc Tr cm m l c re S f W n g rg BMC EMC /Text /Clear gs (a) (\\250) [(b)9]".split(
      " ",
    );
  for (let seed = 0; seed < ROUNDS / 3; seed++) {
    const random = seeded(seed), number = () => random.pick([0, 1, -1, 10, 300, 1e30]);
    const soup = random.some(200, () => [...random.some(6, number), random.pick(operators)].join(" "));
    await read(makePdf([[draw(72, 200, "One"), "BT /Text 9 Tf", soup]])).then(
      (document) => assertSound(document, [], `seed ${seed}`),
      (error) => assert.equal(error.name, "UnsupportedContent", `seed ${seed}: ${error.stack}`),
    );
  }
});

Deno.test("a Word or gzip file with damaged bytes is read or refused in one sentence", async () => {
  for (let seed = 0; seed < ROUNDS; seed++) {
    const random = seeded(seed);
    const bytes = seed % 2 ? makeDocx(paragraph(run("One"))) : new Uint8Array(gzipSync("One two. ".repeat(9)));
    random.some(3, () => bytes[random.below(bytes.length)] = random.below(256));
    await read(bytes).catch((error) => assert.match(`${error.name} ${error.message}`, /^UnsupportedContent .*\.$/));
  }
});

Deno.test("a notebook with values of any type is read", async () => {
  const keys = [
    "cell_type",
    "source",
    "outputs",
    "data",
    "text",
    "text/plain",
    "text/html",
    "ename",
    "traceback",
    "level",
  ];
  for (let seed = 0; seed < ROUNDS; seed++) {
    const random = seeded(seed);
    const object = (depth) => Object.fromEntries(random.some(8, () => [random.pick(keys), value(depth)]));
    const value = (depth) =>
      depth > 2 || random.below(2)
        ? random.pick([null, 1, "", "code", "markdown", "# a", "\ud800"])
        : random.pick([object(depth + 1), random.some(3, () => object(depth + 1))]);
    const source = JSON.stringify({ cells: [value(0), object(0), object(0)], metadata: value(0) });
    assertSound(await read(source, "a.ipynb"), [], source);
  }
});
