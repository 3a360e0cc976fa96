import { ZSTDDecoder } from "zstddec/stream";
import { Failure } from "./failure.ts";
import { joinBytes, tooLarge } from "./read_limited.ts";

/** A piece can grow 32,000-fold before the size is looked at again. */
const PIECE_BYTES = 512;

/** Decompresses Zstandard, and refuses it with `TooLarge` as soon as it passes `maxBytes`. */
export async function decodeZstd(bytes: Uint8Array, maxBytes: number): Promise<Uint8Array> {
  const decoder = new ZSTDDecoder();
  await decoder.init();
  const chunks: Uint8Array[] = [];
  let [size, idleSteps] = [0, 0];
  // The decoder frees its memory only when its input ends, so the limit ends the input.
  function* pieces(): Generator<Uint8Array> {
    for (let at = 0; at < bytes.length && size <= maxBytes; idleSteps = 0) yield bytes.subarray(at, at += PIECE_BYTES);
  }
  try {
    for (const chunk of decoder.decodeStreaming(pieces())) {
      // At damaged data it takes steps for ever, and reports nothing.
      if (chunk.length === 0 && ++idleSteps > PIECE_BYTES) throw new Error("no progress");
      if ((size += chunk.length) <= maxBytes) chunks.push(chunk);
    }
  } catch {
    if (size <= maxBytes) throw new Failure("DecodingError", "The reply's zstd data is damaged or cut short.");
  }
  if (size > maxBytes) throw tooLarge("The body", maxBytes);
  return joinBytes(chunks);
}
