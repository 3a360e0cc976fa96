import { tooLarge } from "./read_limited.ts";

/** The runtime inflates each piece whole, and a piece can grow a thousandfold. */
const PIECE_BYTES = 8192;

/** Decompresses bytes, and refuses them with `TooLarge` as soon as they pass `maxBytes`. `what` names them there. */
export async function inflate(
  bytes: Uint8Array,
  format: "gzip" | "deflate" | "deflate-raw" | "brotli",
  maxBytes: number,
  what = "The body",
): Promise<Uint8Array> {
  // DecompressionStream refuses gzip files that were joined, and padding after the end.
  const zlib = await import("node:zlib");
  const inflater = {
    "gzip": zlib.createGunzip,
    "deflate": zlib.createInflate,
    "deflate-raw": zlib.createInflateRaw,
    "brotli": zlib.createBrotliDecompress,
  }[format]();
  const feed = (at: number): void => {
    if (inflater.destroyed) return;
    if (at >= bytes.length) inflater.end();
    else inflater.write(bytes.subarray(at, at + PIECE_BYTES), () => feed(at + PIECE_BYTES));
  };
  const pieces: Uint8Array[] = [];
  let size = 0;
  await new Promise((resolve, reject) => {
    inflater.on("error", reject).on("end", resolve).on("data", (piece: Uint8Array) => {
      if ((size += piece.length) <= maxBytes) return void pieces.push(piece);
      inflater.destroy();
      reject(tooLarge(what, maxBytes));
    });
    feed(0);
  });
  const inflated = new Uint8Array(size);
  pieces.reduce((at, piece) => (inflated.set(piece, at), at + piece.length), 0);
  return inflated;
}

/** Whether bytes start with a zlib header. */
export function isZlib(bytes: Uint8Array): boolean {
  return (bytes[0] & 0x8f) === 8 && (bytes[0] << 8 | bytes[1]) % 31 === 0;
}

/** Whether bytes start with a gzip header. */
export function isGzip([first, second]: Uint8Array): boolean {
  return first === 0x1f && second === 0x8b;
}
