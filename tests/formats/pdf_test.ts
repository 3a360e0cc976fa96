import assert from "node:assert/strict";
import { draw, drawLines, makePdf } from "./make_pdf.ts";
import { blockWith, latin1, mainTexts, neededBy, pathOf, read, texts } from "./reading.ts";

const readPages = (pages, options) => read(makePdf(pages, options));
const LEFT = [
  "The writer opens the log and then",
  "appends each record to its end before",
  "it tells the client that all is well.",
];
const RIGHT = [
  "A reader starts from the last mark",
  "and follows the log at its own pace",
  "until it has caught up with the writer.",
];
const BODY = drawLines(72, 200, LEFT);

Deno.test("a PDF's lines become paragraphs, with the page in the path", async () => {
  const document = await readPages([[BODY, drawLines(72, 250, RIGHT)], [
    drawLines(72, 200, ["It is a well-", "known trick."]),
  ]]);
  assert.deepEqual(texts(document), [LEFT.join(" "), RIGHT.join(" "), "It is a well-known trick."]);
  assert.deepEqual(document.blocks.map(({ page }) => page), [1, 1, 2]);
  assert.equal(pathOf(document, "trick"), "page 2");
  assert.equal(document.anchors["page=2"], 2);
});

Deno.test("two columns are read one after the other, in whatever order they were drawn", async () => {
  const left = drawLines(72, 200, LEFT), right = drawLines(320, 200, RIGHT);
  const wide = "This closing remark is set across the whole width of the page, below both of the columns.";
  const frame = [draw(72, 280, wide), draw(180, 150, "How the Log Is Written and Read", { size: 18 })];
  for (const columns of [[left, right], [right, left], left.map((line, at) => [line, right[at]])]) {
    const document = await readPages([[...columns, frame]]);
    assert.deepEqual(texts(document), [LEFT.join(" "), RIGHT.join(" "), wide]);
    assert.equal(pathOf(document, "reader"), "How the Log Is Written and Read > page 1");
  }
});

Deno.test("three columns are read in order, and a sentence goes on from one to the next", async () => {
  const columns = [LEFT.slice(0, 2), [LEFT[2], RIGHT[0]], RIGHT.slice(1)];
  const drawn = columns.map((lines, at) => drawLines(30 + 190 * at, 200, lines));
  const document = await readPages([[0, 1].flatMap((line) => drawn.map((column) => column[line]))]);
  assert.deepEqual(texts(document), [[...LEFT, ...RIGHT].join(" ")]);
});

Deno.test("a table keeps its rows, empty cells and header, drawn by row or by column", async () => {
  const rows = [["Plan", "Seats", "Price"], ["Free", "", "0"], ["Team", "10", "25"], ["Firm", "50", "90"]];
  const cells = rows.map((row, y) => row.map((cell, x) => draw(72 + 150 * x, 200 + 14 * y, cell)));
  for (const drawn of [cells, [0, 1, 2].map((x) => cells.map((row) => row[x]))]) {
    const document = await readPages([drawn]);
    assert.deepEqual(texts(document), rows.map((row) => row.join(" | ")));
    assert.deepEqual(neededBy(document, "Firm"), ["Plan | Seats | Price"]);
  }
});

Deno.test("a wrapped cell stays whole, and a table keeps its header on the next page", async () => {
  const row = (y, name, lines) => [draw(72, y, name), ...drawLines(200, y, lines)];
  const document = await readPages([
    [row(500, "Role", ["Task"]), row(516, "Writer", LEFT)],
    [row(200, "Reader", RIGHT), row(240, "Nobody", ["Waits"])],
  ]);
  assert.equal(blockWith(document, "Writer").text, `Writer | ${LEFT.join(" ")}`);
  assert.deepEqual(neededBy(document, "Reader"), ["Role | Task"]);
});

Deno.test("monospaced text keeps its lines, indentation and alignment", async () => {
  const code = ["def run():", "    if ready:   # soon", "        go()", "", "    stop()"];
  const document = await readPages([[BODY, drawLines(90, 260, code, { font: "Code" })]]);
  assert.deepEqual([document.blocks[1].kind, document.blocks[1].text], ["code", code.join("\n")]);
});

Deno.test("an exponent does not join its number", async () => {
  const document = await readPages([[
    draw(72, 200, "Up to 10"),
    draw(110.5, 196, "6", { size: 7 }),
    draw(118, 200, "rows."),
  ]]);
  assert.deepEqual(texts(document), ["Up to 10^6 rows."]);
});

Deno.test("running heads, page numbers and watermarks are peripheral; lines that differ in a figure are not", async () => {
  const document = await readPages([1, 2, 3].map((page) => [
    draw(72, 40, `Log Manual, page ${page} of 3`),
    draw(72, 100, `The limit here is ${page * 7} records.`),
    BODY,
    draw(200, 500, "DRAFT", { size: 60 }),
    draw(300, 760, String(page + 10)),
  ]));
  assert.deepEqual(
    mainTexts(document),
    [7, 14, 21].flatMap((limit) => [`The limit here is ${limit} records.`, LEFT.join(" ")]),
  );
  assert.equal(blockWith(document, "page 2 of 3").peripheral, true);
});

Deno.test("bookmarks give the headings, in the page's own wording where it has one", async () => {
  const children = [{ title: "Readers", page: 1, y: 290 }, { title: "Unprinted", page: 2, y: 150 }];
  const document = await readPages([
    [draw(72, 180, "1 The log"), BODY, draw(72, 300, "1.1 Readers"), drawLines(72, 320, RIGHT)],
    [draw(72, 200, "Last words.")],
  ], { bookmarks: [{ title: "The log", page: 1, y: 170, children }] });
  assert.deepEqual(texts(document), [LEFT.join(" "), RIGHT.join(" "), "Last words."]);
  assert.equal(pathOf(document, "A reader"), "1 The log > 1.1 Readers > page 1");
  assert.equal(pathOf(document, "Last words"), "1 The log > Unprinted > page 2");
});

Deno.test("without bookmarks, size and numbering give the headings; a stamp in the margin is none", async () => {
  const document = await readPages([[
    draw(72, 140, "Guide", { size: 20 }),
    draw(72, 180, "Writing", { size: 14 }),
    BODY,
    draw(72, 300, "2.1 Catching up", { font: "Bold" }),
    drawLines(72, 320, RIGHT),
    draw(30, 500, "Preprint of May", { size: 20, turned: true }),
  ]]);
  assert.equal(document.title, "Guide");
  assert.equal(pathOf(document, "A reader"), "Guide > Writing > 2.1 Catching up > page 1");
  assert.equal(blockWith(document, "Preprint").text, "Preprint of May");
});

Deno.test("a rotated page reads like an upright one", async () => {
  for (const angle of [90, 180, 270]) {
    assert.deepEqual(texts(await readPages([[BODY]], { pageEntries: `/Rotate ${angle}` })), [LEFT.join(" ")]);
  }
});

Deno.test("a CJK font is read through its character map", async () => {
  const document = await readPages([[draw(72, 200, "\x93\xfa\x96\x7b\x8c\xea", { font: "Japanese" })]]);
  assert.deepEqual(texts(document), ["日本語"]);
});

Deno.test("filled form fields and links are read", async () => {
  const pageEntries = "/Annots[<</Subtype/Widget/FT/Tx/T(city)/V(Lisbon)/Rect[150 589 300 603]>>" +
    "<</Subtype/Link/Rect[0 0 9 9]/A<</S/URI/URI(https://example.org/form)>>>>]";
  const document = await readPages([[draw(72, 200, "City")]], { pageEntries });
  assert.deepEqual(texts(document), ["City | Lisbon"]);
  assert.deepEqual(document.links.map(({ url }) => url), ["https://example.org/form"]);
});

Deno.test("typed notes are read unless they are not shown, whether or not another page is damaged", async () => {
  const note = (text, flags, y) => `<</Subtype/FreeText/F ${flags}/Contents(${text})/Rect[72 ${y} 300 ${y + 14}]>>`;
  const pageEntries = `/Annots[${note("Approved", 4, 400)}${note("Withdrawn", 32, 300)}]`;
  const sound = makePdf([[draw(72, 200, "One")], [draw(72, 250, "Two")], [draw(72, 300, "Six")]], { pageEntries });
  const damaged = latin1(new TextDecoder("latin1").decode(sound).replace("7 0 obj\n<<", "7 0 obj\n(("));
  const [whole, partial] = [await read(sound), await read(damaged)];
  assert.match(partial.notes.join(), /Damaged and not read: pages? 2/);
  for (const document of [whole, partial]) {
    assert.deepEqual(texts(document).slice(0, 2), ["One", "Approved"]);
    assert.doesNotMatch(texts(document).join(), /Withdrawn/);
  }
});

Deno.test("pages without text are named in a note", async () => {
  const document = await readPages([[], [BODY], [], [], [], [BODY]]);
  assert.deepEqual(document.notes, ["No text layer (blank or scanned): pages 1, 3-5."]);
});

Deno.test("scanned, locked and damaged PDFs say which they are", async () => {
  const key = `<${"ab".repeat(32)}>`;
  const trailer = `/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O${key}/U${key}>>`;
  const cases = [
    [makePdf([["0 0 612 792 re f"]]), /^application\/pdf is scanned/],
    [makePdf([[BODY]], { trailer }), /^application\/pdf is locked/],
    [makePdf([[BODY]]).subarray(0, 60), /^application\/pdf is damaged/],
  ];
  for (const [bytes, message] of cases) await assert.rejects(read(bytes), { name: "UnsupportedContent", message });
});

Deno.test("reading a PDF leaves its bytes usable, ignores its label and can be aborted", async () => {
  const bytes = makePdf([[BODY]]), { length } = bytes;
  assert.equal((await read(bytes, "a.html", { contentType: "text/html" })).format, "pdf");
  assert.equal(bytes.length, length);
  await assert.rejects(read(bytes, "", { signal: AbortSignal.abort() }), { name: "AbortError" });
});
