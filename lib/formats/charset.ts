import { labelledEncoding } from "../text/decode.ts";

/** How far into a document its character set may be declared, and how much of it a guess looks at. */
const REACH = 65_536;
/** The letters of Chinese or Russian come out of Windows-1252 as runs of accents and signs. */
const GIBBERISH = /[\x80-\xff\u0152-\u0192\u02c6\u02dc\u2013-\u203a\u20ac\u2122\ufffd]{4}/;
/** Western character sets differ too little from each other to be guessed. */
const GUESSABLE = /^(?:Shift_JIS|EUC-|GB|Big5|KOI8|windows-(?:125[1356]|874)|ISO-8859-[5-8])/;

/**
 * The character set of a markup document by the HTML standard's rules, if it may be other than UTF-8. `text` is a
 * first decoding, and `label` the server's.
 */
export async function declaredCharset(bytes: Uint8Array, text: string, label?: string): Promise<string | undefined> {
  // Most pages declare UTF-8 or nothing, and need not load the sniffer.
  if (!/(?:charset|encoding)\s*=\s*["']?(?!utf-?8)\w/i.test(text.slice(0, REACH))) return undefined;
  const { getEncoding } = await import("encoding-sniffer/sniffer");
  return getEncoding(bytes, { maxBytes: REACH, transportLayerEncodingLabel: label });
}

/** The likely character set of a document whose decoding, `text`, is gibberish, unless `label` settles it. */
export async function guessedCharset(bytes: Uint8Array, text: string, label?: string): Promise<string | undefined> {
  if (labelledEncoding(label)) return undefined;
  const at = text.search(GIBBERISH);
  if (at < 0 || !new TextDecoder().decode(bytes).includes("\ufffd")) return undefined;
  // Once bundled, a CommonJS package has only its default export.
  const { detect } = (await import("chardet")).default;
  const guess = detect(bytes.subarray(Math.max(0, at - 200), at + REACH));
  return guess && GUESSABLE.test(guess) ? guess : undefined;
}
