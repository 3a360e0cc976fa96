import assert from "node:assert/strict";
import { deflateSync } from "node:zlib";
import { draw, drawLines, makePdf, rule } from "./make_pdf.ts";
import { blockWith, mainTexts, neededBy, read, texts } from "./reading.ts";

const readPage = (operators, options) => read(makePdf([operators], options));
const textsOf = async (operators, options) => texts(await readPage(operators, options));
const at = (x, y, operators, font = "Text") => `q BT /${font} 10 Tf ${x} ${792 - y} Td ${operators} ET Q`;
const IMAGE = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q";

Deno.test("text that is printed over itself reads once, and double letters stay", async () => {
  const lines = ["Keep all 100 units", "in the illicit store."];
  const drawn = [0, 0.3, 0.6].map((shift) => drawLines(72 + shift, 200, lines));
  assert.deepEqual(await textsOf(drawn), [lines.join(" ")]);
  assert.deepEqual(await textsOf([at(72, 200, "[(6) 530 (6) 26 (0) 530 (0)] TJ")]), ["60"]);
});

Deno.test("struck-out words are marked, whether by a line, a bar or an annotation", async () => {
  const text = draw(72, 200, "Due in 30 45 days"), struck = ["Due in ~~30~~ 45 days"];
  assert.deepEqual(await textsOf([text, rule(103.7, 197, 114.8, 197)]), struck);
  assert.deepEqual(await textsOf([text, "103.7 594.5 11 0.6 re f"]), struck);
  const pageEntries =
    "/Annots[<</Subtype/StrikeOut/Rect[103 590 115 602]/QuadPoints[103 602 115 602 103 590 115 590]>>]";
  assert.deepEqual(await textsOf([text], { pageEntries }), struck);
  for (const other of [rule(103.7, 201.5, 114.8, 201.5), rule(20, 197, 500, 197)]) {
    assert.deepEqual(await textsOf([text, other]), ["Due in 30 45 days"]);
  }
});

Deno.test("accents, underscores and fractions that are drawn apart are put together", async () => {
  assert.deepEqual(await textsOf([at(72, 200, "[(Z) -110 (\\250) 443 (urich, Franc) 415 (\\270) -82 (ois)] TJ")]), [
    "Zürich, François",
  ]);
  assert.deepEqual(await textsOf([draw(72, 200, "max"), rule(91.5, 199.8, 94.5, 199.8), draw(94.5, 200, "tries")]), [
    "max_tries",
  ]);
  const half = [draw(93, 196, "1", { size: 7 }), rule(93, 197.5, 96.9, 197.5), draw(93, 203.5, "2", { size: 7 })];
  assert.deepEqual(await textsOf([draw(72, 200, "Add"), half, draw(101, 200, "cup")]), ["Add 1/2 cup"]);
});

Deno.test("spaced letters are words, and single letters are not", async () => {
  assert.deepEqual(await textsOf([at(72, 200, "3 Tc (SAFETY FIRST) Tj")]), ["SAFETY FIRST"]);
  const kerned = (text) => `[${text.replace(/\w+/g, "($&)").replaceAll(" ", " -330 ").replaceAll("/", " -700 ")}] TJ`;
  assert.deepEqual(await textsOf([at(72, 200, kerned("R E A D/T H I S"))]), ["READ THIS"]);
  assert.deepEqual(await textsOf([at(72, 200, kerned("Grades A B C D exist"))]), ["Grades A B C D exist"]);
});

Deno.test("Hebrew and Arabic read from right to left, and their numbers from left to right", async () => {
  const cases = [
    [".FGE (2.5) DCBA", "שלום (2.5) سلام."],
    [".FGE )2.5( DCBA", "שלום (2.5) سلام."],
    ["DCBA my relay 2 FGE", "سلام my relay 2 שלום"],
    ["say FGE DCBA to them all", "say שלום سلام to them all"],
  ];
  for (const [drawn, text] of cases) {
    assert.deepEqual(await textsOf([draw(72, 200, drawn, { font: "Semitic" })]), [text]);
  }
});

Deno.test("a word or URL that is broken over lines is whole, and a real hyphen stays", async () => {
  const cases = [
    ["Read the con-", "figuration", "configuration"],
    ["It is a third-", "party tool", "third-party"],
    ["Both the pre-", "and post-flight", "pre- and"],
    ["Use zorb-flux or zorb-", "flux", "or zorb-flux"],
    ["Use zorbflux or zorb-", "flux", "or zorbflux"],
    ["It takes UTF-", "8 text", "UTF-8"],
    ["Pass it with --", "log-file", "--log-file"],
    ["See https://example.org/a-", "b for it", "/a-b for"],
    ["See https://example.", "org/list for it", "https://example.org/list"],
    ["See https://example.org/", "for all of the rest", ".org/ for"],
    ["See https://example.org.", "Then go and read it", ".org. Then"],
  ];
  for (const [first, second, whole] of cases) blockWith(await readPage(drawLines(72, 200, [first, second])), whole);
  const pages = [[draw(72, 500, "It needs a con-")], [draw(72, 200, "figuration of its own.")]];
  assert.deepEqual(texts(await read(makePdf(pages))), ["It needs a configuration", "of its own."]);
});

Deno.test("linked words show their target", async () => {
  const link = (rectangle) => `<</Subtype/Link/Rect[${rectangle}]/A<</S/URI/URI(https://example.org/v3)>>>>`;
  const pageEntries = `/Annots[${link("90 590 140 602")}${link("72 578 99 589")}${link("72 490 200 502")}]`;
  const page = [drawLines(72, 200, ["Get the newest", "schema first."]), draw(72, 300, "https://example.org/v3")];
  assert.deepEqual(await textsOf(page, { pageEntries }), [
    "Get [the newest schema](https://example.org/v3) first.",
    "https://example.org/v3",
  ]);
});

Deno.test("a ruled table has its rules' rows, and a merged cell is in each of its places", async () => {
  const rules = [
    [190, 225, 270].map((y) => rule(70, y, 280, y)),
    [207, 240].map((y) => rule(120, y, 280, y)),
    [70, 120, 280].map((x) => rule(x, 190, x, 270)),
    rule(180, 207, 180, 270),
  ].flat();
  const cells = [[72, 210, "Plan"], [122, 202, "Limits"], [122, 219, "Seats"], [182, 219, "Use"], [72, 250, "Team"]];
  cells.push([166, 236, "10"], [182, 236, "Daily"], [166, 252, "20"], [182, 252, "Three times"], [182, 264, "A week"]);
  const document = await readPage([rules, cells.map((cell) => draw(...cell))]);
  const header = ["Plan | Limits | Limits", "Plan | Seats | Use"];
  assert.deepEqual(texts(document), [...header, "Team | 10 | Daily", "Team | 20 | Three times A week"]);
  assert.deepEqual(neededBy(document, "Daily"), header);
});

Deno.test("rows with no rule between them stay rows", async () => {
  const rows = [["Name", "Size"], ["alpha", "10"], ["beta", "20"]];
  const rules = [[190, 204, 232].map((y) => rule(70, y, 200, y)), [70, 130, 200].map((x) => rule(x, 190, x, 232))]
    .flat();
  const cells = rows.flatMap((row, y) => row.map((cell, x) => draw(72 + 60 * x, 200 + 14 * y, cell)));
  assert.deepEqual(await textsOf([rules, cells]), rows.map((row) => row.join(" | ")));
});

Deno.test("without rules, close columns part and wrapped rows join", async () => {
  const line = (y, ...cells) => cells.map((cell, x) => draw([72, 122, 220][x], y, cell));
  const page = [
    line(200, "Key", "What it sets", "By"),
    line(218, "retry_max", "How often a", "The night"),
    line(229, "", "message is sent", "team"),
    line(247, "ttl", "How long it is kept", "Us"),
  ];
  assert.deepEqual(await textsOf(page), [
    "Key | What it sets | By",
    "retry_max | How often a message is sent | The night team",
    "ttl | How long it is kept | Us",
  ]);
});

Deno.test("a comment in another font leaves code as code", async () => {
  const code = drawLines(72, 200, ["listen  80;", "root    /srv;", "index   a.html;"], { font: "Code" });
  assert.deepEqual(await textsOf([code, draw(180, 212, "# the files")]), [
    "listen  80;\nroot    /srv;     # the files\nindex   a.html;",
  ]);
});

Deno.test("line numbers are set aside, and a table's numbers are not", async () => {
  const numbers = drawLines(40, 200, ["11", "12", "13"]);
  const prose = ["We measured the delay over", "six weeks and found that", "it never rose at all."];
  assert.deepEqual(mainTexts(await readPage([numbers, drawLines(72, 200, prose)])), [prose.join(" ")]);
  const table = await readPage([numbers, drawLines(72, 200, ["Lisbon", "Porto", "Faro"])]);
  assert.deepEqual(mainTexts(table), ["11 | Lisbon", "12 | Porto", "13 | Faro"]);
});

Deno.test("data at the top of each page is no running head", async () => {
  const pages = [7, 8, 9].map((number) => [draw(72, 50, `Article ${number}`), draw(72, 300, "Text.")]);
  assert.equal(mainTexts(await read(makePdf(pages)))[2], "Article 8");
});

Deno.test("text that nobody can read is left out with a note", async () => {
  const tricks = ["3 Tr", "1 g", "0.99 0.99 1 rg", "/Clear gs", "/Text 0.1 Tf"].map((how) =>
    at(72, 300, `${how} (Wait 999) Tj`)
  );
  tricks.push("q 0 0 1 rg 60 480 200 30 re f " + at(72, 300, "(Wait 999) Tj") + " Q", `${IMAGE} ${tricks[0]}`);
  for (const trick of tricks) {
    const document = await readPage([trick, draw(72, 200, "Wait 30 seconds.")]);
    assert.deepEqual(texts(document), ["Wait 30 seconds."], trick);
    assert.match(document.notes.join(), /^Left out: text with no size.*page 1/);
  }
});

Deno.test("white text on a colour or picture, and a scan's recognised text, are real", async () => {
  const pages = [
    ["60 580 200 30 re f", at(72, 200, "1 g (Real words here) Tj")],
    [IMAGE, at(72, 200, "1 g (Real words here) Tj")],
    [IMAGE, at(72, 200, "3 Tr (Real words here) Tj"), draw(72, 400, "Stamp")],
    [at(72, 200, "(Real words here) Tj"), IMAGE],
  ];
  for (const page of pages) {
    const { blocks: [{ text, hidden }], notes } = await readPage(page);
    assert.deepEqual([text, hidden, notes], ["Real words here", undefined, []]);
  }
});

Deno.test("covered, clipped and off-page text is labelled as hidden", async () => {
  const covered = `${draw(72, 300, "Old price")} q 1 g 70 488 100 16 re f Q`;
  for (const trick of [covered, `q 0 0 9 9 re W n ${draw(72, 300, "Old price")} Q`, draw(700, 300, "Old price")]) {
    const { blocks } = await readPage([trick, draw(72, 300, "New price")]);
    assert.deepEqual(blocks.map(({ text, hidden }) => [text, hidden]), [["New price", undefined], ["Old price", true]]);
  }
  const line = [draw(72, 200, "Paid to"), draw(107, 200, "Ann"), draw(128, 200, "today."), "106 589 20 12 re f"];
  assert.deepEqual(await textsOf(line), ["Paid to [hidden: Ann] today."]);
});

Deno.test("a page that is damaged half way gives its start, and a note", async () => {
  const lines = drawLines(72, 100, Array.from({ length: 50 }, (_, at) => `Line ${at * 7919} of the page.`));
  const packed = String.fromCharCode(...deflateSync(lines.join("\n"))), half = packed.length >> 1;
  const streamEntries = "/Filter/FlateDecode";
  assert.deepEqual((await readPage([packed], { streamEntries })).notes, []);
  const damaged = [
    readPage([packed.slice(0, half) + "\0".repeat(20) + packed.slice(half + 20)], { streamEntries }),
    readPage([lines.slice(0, 9), "BT (never closed", lines.slice(9)]),
    readPage([lines.slice(0, 9), "\x8f\x03)\xee", lines.slice(9)]),
    readPage([lines.slice(0, 9), "BT /Text 10 Tf"]),
  ];
  for (const document of await Promise.all(damaged)) {
    blockWith(document, "Line 0 of");
    assert.deepEqual(document.notes, ["Damaged, so text may be missing: page 1."]);
  }
});
