import { readLimited } from "./read_limited.ts";

/** The runtime inflates each piece whole, and a piece can grow a thousandfold. */
const PIECE_BYTES = 8192;

/** Decompresses bytes, and refuses them with `TooLarge` as soon as they pass `maxBytes`. `what` names them there. */
export async function inflate(
  bytes: Uint8Array,
  format: "gzip" | "deflate" | "deflate-raw",
  maxBytes: number,
  what = "The body",
): Promise<Uint8Array> {
  // DecompressionStream refuses gzip files that were joined, and padding after the end.
  const { createGunzip, createInflate, createInflateRaw } = await import("node:zlib");
  const inflater = { "gzip": createGunzip, "deflate": createInflate, "deflate-raw": createInflateRaw }[format]();
  const feed = (at: number): void => {
    if (inflater.destroyed) return;
    if (at >= bytes.length) inflater.end();
    else inflater.write(bytes.subarray(at, at + PIECE_BYTES), () => feed(at + PIECE_BYTES));
  };
  const inflated = new ReadableStream<Uint8Array>({
    start(stream): void {
      inflater.on("data", (piece) => inflater.destroyed || stream.enqueue(piece));
      inflater.on("error", (error) => stream.error(error)).on("end", () => stream.close());
      feed(0);
    },
    cancel: () => void inflater.destroy(),
  });
  return readLimited(inflated, maxBytes, what);
}

/** Whether bytes start with a zlib header. */
export function isZlib(bytes: Uint8Array): boolean {
  return (bytes[0] & 0x8f) === 8 && (bytes[0] << 8 | bytes[1]) % 31 === 0;
}

/** Whether bytes start with a gzip header. */
export function isGzip([first, second]: Uint8Array): boolean {
  return first === 0x1f && second === 0x8b;
}
