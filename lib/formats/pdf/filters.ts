import { Buffer } from "node:buffer";
import { inflate } from "../../io/inflate.ts";
import { tooLarge } from "../../io/read_limited.ts";

const WHAT = "A part of the PDF";

/**
 * Undoes one of the filters that a stream may be stored with. Undefined for those of images and encryption. Throws
 * `TooLarge` past `maxBytes`, and another error for damaged data.
 */
export async function unfiltered(data: Uint8Array, filter: string, maxBytes: number): Promise<Uint8Array | undefined> {
  if (/^Fl(?:ateDecode)?$/.test(filter)) return await inflate(data, "deflate", maxBytes, WHAT);
  if (filter === "BrotliDecode") return await inflate(data, "brotli", maxBytes, WHAT);
  if (/^(?:AHx|ASCIIHexDecode)$/.test(filter)) {
    return Buffer.from(new TextDecoder().decode(data).replace(/[^\da-f]/gi, ""), "hex");
  }
  const decode = /^(?:A85|ASCII85Decode)$/.test(filter)
    ? ascii85
    : /^(?:RL|RunLengthDecode)$/.test(filter)
    ? runLength
    : /^LZW(?:Decode)?$/.test(filter) && lzw;
  if (!decode) return undefined;
  const output = new Output(maxBytes);
  decode(data, output);
  return output.bytes.subarray(0, output.length);
}

class Output {
  bytes = new Uint8Array(4096);
  length = 0;

  constructor(readonly maxBytes: number) {}

  push(byte: number): void {
    if (this.length >= this.maxBytes) throw tooLarge(WHAT, this.maxBytes);
    if (this.length === this.bytes.length) {
      const full = this.bytes;
      (this.bytes = new Uint8Array(full.length * 2)).set(full);
    }
    this.bytes[this.length++] = byte;
  }
}

function ascii85(data: Uint8Array, output: Output): void {
  let value = 0, digits = 0;
  const write = (count: number) => {
    for (let at = 0; at < count; at++) output.push(value >>> (24 - 8 * at));
    value = digits = 0;
  };
  for (const byte of data) {
    if (byte === 0x7e) break;
    if (byte === 0x7a) write(4);
    else if (byte > 0x20) {
      value = value * 85 + byte - 0x21;
      if (++digits === 5) write(4);
    }
  }
  for (let padded = digits; padded < 5; padded++) value = value * 85 + 84;
  write(digits - 1);
}

function runLength(data: Uint8Array, output: Output): void {
  for (let at = 0; at < data.length && data[at] !== 128;) {
    const code = data[at++], isCopy = code < 128;
    for (let left = isCopy ? code + 1 : 257 - code; left > 0; left--) output.push(data[isCopy ? at++ : at]);
    if (!isCopy) at++;
  }
}

/** Each entry of the table is a stretch of the output, from the start of one code's text to just past its end. */
function lzw(data: Uint8Array, output: Output): void {
  let starts: number[] = [], bits = 0, held = 0;
  for (const byte of data) {
    held = (held << 8 | byte) & 0xffffff;
    const width = Math.min(12, 32 - Math.clz32(258 + starts.length));
    if ((bits += 8) < width) continue;
    const code = held >> (bits -= width) & (1 << width) - 1;
    if (code === 257) return;
    if (code === 256) starts = [];
    else {
      if (starts.length < 4096) starts.push(output.length);
      if (code < 256) output.push(code);
      else for (let at = starts[code - 258], end = starts[code - 257]; at <= end; at++) output.push(output.bytes[at]);
    }
  }
}
