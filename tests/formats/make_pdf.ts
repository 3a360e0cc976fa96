import { latin1 } from "./reading.ts";

const standardFont = (name) => `<</Type/Font/Subtype/Type1/BaseFont/${name}/Encoding/WinAnsiEncoding>>`;
/** Not embedded and without a ToUnicode table, so only Adobe's character maps tell what its codes mean. */
const JAPANESE_FONT = "<</Type/Font/Subtype/Type0/BaseFont/HeiseiMin-W3/Encoding/90ms-RKSJ-H/DescendantFonts[" +
  "<</Type/Font/Subtype/CIDFontType0/BaseFont/HeiseiMin-W3/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>" +
  "/FontDescriptor<</Type/FontDescriptor/FontName/HeiseiMin-W3/Flags 6/FontBBox[0 -140 1000 860]>>>>]>>";
/** The letters A to H stand for Hebrew and Arabic ones, G being the ligature of lam and alef. All are half an em wide. */
const SEMITIC_FONT =
  `<</Type/Font/Subtype/Type1/BaseFont/Semitic/FirstChar 32/LastChar 122/Widths[${"500 ".repeat(91)}]` +
  "/Encoding<</BaseEncoding/WinAnsiEncoding/Differences[65/uni05E9/uni05DC/uni05D5/uni05DD/uniFEB3/uniFEE1/uniFEFC]>>>>";
const FONTS = `/Font<</Text ${standardFont("Helvetica")}/Bold ${standardFont("Helvetica-Bold")}` +
  `/Code ${standardFont("Courier")}/Japanese ${JAPANESE_FONT}/Semitic ${SEMITIC_FONT}>>/ExtGState<</Clear<</ca 0>>>>`;

/** The operators that draw `text` with its baseline `y` points from the top of a letter-sized page. */
export function draw(x, y, text, { size = 10, font = "Text", turned = false } = {}) {
  const direction = turned ? "0 1 -1 0" : "1 0 0 1";
  return `BT /${font} ${size} Tf ${direction} ${x} ${792 - y} Tm (${text.replace(/[()\\]/g, "\\$&")}) Tj ET`;
}

/** Lines under each other, 12 points apart. */
export const drawLines = (x, y, lines, style) => lines.map((line, at) => draw(x, y + 12 * at, line, style));

/** A straight line, with `y` from the top. */
export const rule = (x1, y1, x2, y2) => `${x1} ${792 - y1} m ${x2} ${792 - y2} l S`;

/** A PDF of `pages`, each a list of operators. A bookmark is `{ title, page, y, children }`. */
export function makePdf(pages, { bookmarks = [], trailer = "", pageEntries = "", streamEntries = "" } = {}) {
  const objects = ["", "", `<<${FONTS}>>`];
  const add = (body) => objects.push(body);
  const pageIds = pages.map((operators) => {
    const content = operators.flat().join("\n"),
      id = add(`<</Length ${content.length}${streamEntries}>>\nstream\n${content}\nendstream`);
    return add(`<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources 3 0 R/Contents ${id} 0 R${pageEntries}>>`);
  });
  const firstOf = (items) =>
    items.reduceRight((next, { title, page, y, children = [] }) => {
      const place = `/Dest[${pageIds[page - 1]} 0 R/XYZ 0 ${792 - y} 0]`;
      const id = add(`<</Title(${title})${place}${firstOf(children)}${next.replace("First", "Next")}>>`);
      return `/First ${id} 0 R`;
    }, "");
  objects[0] = `<</Type/Catalog/Pages 2 0 R/Outlines<<${firstOf(bookmarks)}>>>>`;
  objects[1] = `<</Type/Pages/Count ${pages.length}/Kids[${pageIds.map((id) => `${id} 0 R`).join(" ")}]>>`;

  let file = "%PDF-1.4\n", table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [at, body] of objects.entries()) {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${at + 1} 0 obj\n${body}\nendobj\n`;
  }
  const end = `trailer\n<</Size ${objects.length + 1}/Root 1 0 R${trailer}>>\nstartxref\n${file.length}\n%%EOF\n`;
  return latin1(file + table + end);
}
