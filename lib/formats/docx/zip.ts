import { inflate } from "../../io/inflate.ts";

const [END_RECORD, DIRECTORY_ENTRY] = [0x06054b50, 0x02014b50];

/** The files of a zip archive by name, each as a function that inflates it, up to `maxBytes`. Throws for a damaged one. */
export function zipEntries(bytes: Uint8Array, what: string): Map<string, (maxBytes: number) => Promise<Uint8Array>> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const short = (at: number) => view.getUint16(at, true), long = (at: number) => view.getUint32(at, true);
  let end = bytes.length - 22;
  while (long(end) !== END_RECORD) end--;
  const entries = new Map<string, (maxBytes: number) => Promise<Uint8Array>>();
  for (
    let at = long(end + 16);
    long(at) === DIRECTORY_ENTRY;
    at += 46 + short(at + 28) + short(at + 30) + short(at + 32)
  ) {
    const name = new TextDecoder().decode(bytes.subarray(at + 46, at + 46 + short(at + 28)));
    const isStored = short(at + 10) === 0, size = long(at + 20), header = long(at + 42);
    entries.set(name.replaceAll("\\", "/"), async (maxBytes) => {
      const start = header + 30 + short(header + 26) + short(header + 28), data = bytes.subarray(start, start + size);
      return isStored ? data : await inflate(data, "deflate-raw", maxBytes, what);
    });
  }
  return entries;
}
