import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { deflateSync } from "node:zlib";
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
