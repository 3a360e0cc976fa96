import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { deflateSync } from "node:zlib";
import { unfiltered } from "../../lib/formats/pdf/filters.ts";
import { readDocument } from "../../lib/formats/read.ts";
import { draw, makePdf } from "./make_pdf.ts";

/** A PDF with one more stream, after its end. */
function withStream(entries, data) {
  const parts = [
    makePdf([[draw(72, 72, "Hello")]]),
    `9 0 obj\n<<${entries}>>\nstream\n`,
    data,
    "\r\nendstream\nendobj\n",
  ];
  return new Uint8Array(Buffer.concat(parts.map((part) => Buffer.from(part))));
}

Deno.test("a PDF with a stream that inflates hugely is refused, unless that is an image", async () => {
  const huge = deflateSync(new Uint8Array(70_000_000));
  const refusal = { name: "LimitExceeded", message: /inflates past the limit/ };
  await assert.rejects(readDocument(withStream("/Filter/FlateDecode", huge), {}), refusal);
  await assert.rejects(readDocument(withStream("/Filter[/FlateDecode/FlateDecode]", deflateSync(huge)), {}), refusal);
  const { blocks } = await readDocument(withStream("/Subtype/Image/Filter/FlateDecode", huge), {});
  assert.equal(blocks[0].text, "Hello");
});

Deno.test("the limit holds behind other filters, and for a filter's name in disguise", async () => {
  const huge = deflateSync(new Uint8Array(70_000_000)), padded = Buffer.concat([huge, Buffer.alloc(4)]);
  const ascii85 = Array.from({ length: Math.ceil(huge.length / 4) }, (_, at) => {
    const value = padded.readUInt32BE(at * 4);
    return String.fromCharCode(...[4, 3, 2, 1, 0].map((power) => 33 + Math.floor(value / 85 ** power) % 85));
  }).join("");
  const streams = [
    ["/Filter[/ASCII85Decode/FlateDecode]", `${ascii85}~>`],
    ["/Filter[/AHx/Fl]", huge.toString("hex")],
    ["/Filter/Flate#44ecode", huge],
    ["/Filter[/Fl/RunLengthDecode]", deflateSync(Buffer.alloc(1_100_000, 129))],
  ];
  for (const stream of streams) await assert.rejects(readDocument(withStream(...stream)), { name: "LimitExceeded" });
});

Deno.test("LZW is decoded as in the PDF standard's example", async () => {
  const decoded = await unfiltered(Buffer.from("800b6050220c0c8501", "hex"), "LZWDecode", 99);
  assert.deepEqual([...decoded], [45, 45, 45, 45, 45, 65, 45, 45, 45, 66]);
});

Deno.test("a page with endless text is refused", async () => {
  const pdf = makePdf([Array(300).fill(draw(72, 72, "a".repeat(1000)))]);
  await assert.rejects(readDocument(pdf), { name: "LimitExceeded", message: /^A page has more/ });
});

Deno.test("a page with endless shapes gives its text alone", async () => {
  const { blocks, notes } = await readDocument(
    makePdf([[draw(72, 72, "A big map"), "0 0 m 9 9 l S\n".repeat(220_000)]]),
  );
  assert.deepEqual([blocks[0].text, notes], ["A big map", [
    "Too many shapes to look for hidden and struck-out text: page 1.",
  ]]);
});
