import { readLimited } from "./read_limited.ts";

/** The runtime inflates each piece whole, and a piece can grow a thousandfold. */
const PIECE_BYTES = 8192;

/** Decompresses bytes, and refuses them with `TooLarge` as soon as they pass `maxBytes`. */
export function inflate(bytes: Uint8Array, format: CompressionFormat, maxBytes: number): Promise<Uint8Array> {
  let at = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull: (stream) => at < bytes.length ? stream.enqueue(bytes.slice(at, at += PIECE_BYTES)) : stream.close(),
  });
  return readLimited(pieces.pipeThrough(new DecompressionStream(format)), maxBytes, "The body");
}

/** Whether bytes start with a zlib header. */
export function isZlib(bytes: Uint8Array): boolean {
  return (bytes[0] & 0x8f) === 8 && (bytes[0] << 8 | bytes[1]) % 31 === 0;
}
