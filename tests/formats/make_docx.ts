import { Buffer } from "node:buffer";
import { deflateRawSync } from "node:zlib";

const NAMESPACES = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';

export const run = (text, style = "") => `<w:r><w:rPr>${style}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
export const paragraph = (content, style) =>
  `<w:p>${style ? `<w:pPr><w:pStyle w:val="${style}"/></w:pPr>` : ""}${content}</w:p>`;

/** The smallest Word file with this body: a zip archive of one entry, without checksums. */
export function makeDocx(body) {
  const name = Buffer.from("word/document.xml");
  const data = deflateRawSync(`<w:document ${NAMESPACES}><w:body>${body}</w:body></w:document>`);
  const record = (size, fields) => {
    const bytes = Buffer.alloc(size);
    for (const [at, value] of Object.entries(fields)) bytes.writeUInt32LE(value, Number(at));
    return bytes;
  };
  const entry = Buffer.concat([record(30, { 0: 0x04034b50, 26: name.length }), name, data]);
  const directory = record(46, { 0: 0x02014b50, 10: 8, 20: data.length, 28: name.length });
  return new Uint8Array(Buffer.concat([entry, directory, name, record(22, { 0: 0x06054b50, 16: entry.length })]));
}
