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
  const bytes = new Uint8Array(size);
  size = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, size);
    size += chunk.length;
  }
  return bytes;
}

export function tooLarge(what: string, maxBytes: number): Failure {
  return new Failure("TooLarge", `${what} is larger than the limit of ${maxBytes} bytes.`);
}
