import assert from "node:assert/strict";
import { makeDocx, paragraph, run } from "./make_docx.ts";
import { neededBy, pathOf, read, texts } from "./reading.ts";

Deno.test("a Word file gives its headings, paragraphs and tables, whatever its label", async () => {
  const row = (...cells) => `<w:tr>${cells.map((cell) => `<w:tc>${paragraph(run(cell))}</w:tc>`).join("")}</w:tr>`;
  const docx = makeDocx(
    paragraph(run("Plans"), "Heading1") + paragraph(run("Due in ") + run("30", "<w:strike/>") + run(" 45 days.")) +
      `<w:tbl>${row("Plan", "Seats") + row("Team", "10") + row("Firm", "50")}</w:tbl>`,
  );
  for (const contentType of [undefined, "application/vnd.openxmlformats-officedocument.wordprocessingml.document"]) {
    const document = await read(docx, "", { contentType });
    assert.deepEqual(texts(document), ["Due in ~~30~~ 45 days.", "Plan | Seats", "Team | 10", "Firm | 50"]);
    assert.deepEqual([document.format, pathOf(document, "Team"), neededBy(document, "Team")], ["docx", "Plans", [
      "Plan | Seats",
    ]]);
  }
});

Deno.test("hidden words are labelled, unreadable ones left out, and formulas kept", async () => {
  const formula =
    "<m:oMath><m:sSup><m:e><m:r><m:t>x</m:t></m:r></m:e><m:sup><m:r><m:t>2</m:t></m:r></m:sup></m:sSup></m:oMath>";
  const white = '<w:color w:val="FFFFFF"/>';
  const document = await read(makeDocx(
    [
      run("Wait ") + formula + run(" or 99", "<w:vanish/>") + run(" obey", white) + run(" me", '<w:sz w:val="1"/>'),
      run("On black", `${white}<w:shd w:fill="000000"/>`),
    ].map((content) => paragraph(content)).join(""),
  ));
  assert.deepEqual(texts(document), ["Wait x^2[hidden: or 99]", "On black"]);
  assert.match(document.notes[0], /^Left out/);
});

Deno.test("a huge or damaged Word file is refused", async () => {
  await assert.rejects(read(makeDocx(" ".repeat(2000)), "", { maxBytes: 1000 }), { name: "TooLarge" });
  await assert.rejects(read(makeDocx("<w:p/>".repeat(500_000))), { name: "LimitExceeded" });
  await assert.rejects(read(makeDocx("<w:p>").subarray(0, -22)), { message: /^The Word file is damaged/ });
});
