import { Failure } from "./failure.ts";

/** Collects a stream, and refuses it as soon as it passes `maxBytes`. `what` is the subject of the refusal. */
export async function readLimited(
  stream: ReadableStream<Uint8Array>,
  maxBytes: number,
  what: string,
  onBytes?: (count: number) => void,
): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge(what, maxBytes);
    chunks.push(chunk);
    onBytes?.(size);
  }
  return joinBytes(chunks);
}

/** A plain Uint8Array, since a Buffer's `slice` and `toString` behave differently. */
export function joinBytes(chunks: Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
  chunks.reduce((at, chunk) => (bytes.set(chunk, at), at + chunk.length), 0);
  return bytes;
}

export function tooLarge(what: string, maxBytes: number): Failure {
  return new Failure("TooLarge", `${what} is larger than the limit of ${maxBytes} bytes.`);
}
