/**
 * The text of a file, without its byte order mark. The mark decides, then `label` (a charset name), then the bytes:
 * UTF-16, UTF-8 or Windows-1252. Labels for the last two are so often swapped that the bytes decide between them too.
 */
export function decodeText(bytes: Uint8Array, label?: string): string {
  const encoding = markedEncoding(bytes) ?? labelledEncoding(label) ?? unmarkedUtf16(bytes);
  if (encoding) return new TextDecoder(encoding).decode(bytes);
  const text = new TextDecoder().decode(bytes);
  return isLegacy(bytes, text) ? new TextDecoder("windows-1252").decode(bytes) : text;
}

function markedEncoding([first, second, third]: Uint8Array): string | undefined {
  if (first === 0xef && second === 0xbb && third === 0xbf) return "utf-8";
  if (first === 0xff && second === 0xfe) return "utf-16le";
  if (first === 0xfe && second === 0xff) return "utf-16be";
}

/** The encoding that a label names, unless it is one that the bytes must confirm. */
export function labelledEncoding(label: string | undefined): string | undefined {
  if (!label) return undefined;
  try {
    const { encoding } = new TextDecoder(label);
    return encoding === "utf-8" || encoding === "windows-1252" ? undefined : encoding;
  } catch {
    // The Encoding standard ignores a label that it does not know.
    return undefined;
  }
}

/** In UTF-16 the spaces, digits and Latin letters put a zero in every other byte. */
function unmarkedUtf16(bytes: Uint8Array): string | undefined {
  const head = bytes.subarray(0, 512);
  if (!head.includes(0)) return undefined;
  const isText = (code: number) => code >= 0x20 && code < 0x7f || code === 9 || code === 10 || code === 13;
  let little = 0, big = 0;
  for (let at = 0; at + 1 < head.length; at += 2) {
    if (head[at] === 0 && head[at + 1] === 0) return undefined;
    if (head[at + 1] === 0 && isText(head[at])) little++;
    if (head[at] === 0 && isText(head[at + 1])) big++;
  }
  if (Math.abs(little - big) < head.length / 8) return undefined;
  return little > big ? "utf-16le" : "utf-16be";
}

/** One damaged byte does not make a UTF-8 file a legacy one: most of what is beyond ASCII has to fail. */
function isLegacy(bytes: Uint8Array, text: string): boolean {
  if (!text.includes("\ufffd")) return false;
  let balance = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code > 0x7f) balance += code === 0xfffd ? 1 : -1;
  }
  // A replacement character that the file itself holds was decoded right.
  for (let at = bytes.indexOf(0xef); at >= 0; at = bytes.indexOf(0xef, at + 1)) {
    if (bytes[at + 1] === 0xbf && bytes[at + 2] === 0xbd) balance -= 2;
  }
  return balance > 0;
}
