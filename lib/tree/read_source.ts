import { fileInfo, readBytes } from "../io/files.ts";
import { decodeText } from "../text/decode.ts";
import { parserFor } from "./languages.ts";
import { notebookText } from "./notebook.ts";
import { MAX_FILE_BYTES, type UnreadReason, type WalkPolicy } from "./policy.ts";

/** A file's text, or why there is none. */
export type Source = { text: string; reason?: undefined } | { text?: undefined; reason: UnreadReason };

/** A header that ends its line or is followed by key material. Code that quotes the header, to parse it, is no key. */
const PRIVATE_KEY =
  /-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?: {0,9}[\r\n]|(?:[\s"'`+,]|\\[rn]){0,200}(?:[\w+/]{16}|[A-Z][\w-]{1,30}: ))/;
// deno-lint-ignore no-control-regex
const CONTROL = /[\x00-\x08\x0e-\x1a\x1c-\x1f]/g;
const SAMPLE_LENGTH = 8192;

/**
 * Reads a file that the walk listed. Whatever its encoding and line ends, the text has `\n` between its lines and no
 * byte-order mark, so line n is `text.split("\n")[n - 1]`. Of a notebook it has only the cells.
 */
export function readSource(root: string, path: string, policy: WalkPolicy = {}): Source {
  let bytes: Uint8Array;
  try {
    // By now the path may be a link, which could lead anywhere, or a pipe, which would never end.
    const info = fileInfo(`${root}/${path}`, false);
    if (!info?.isFile || info.size > MAX_FILE_BYTES) return { reason: "gone" };
    bytes = readBytes(`${root}/${path}`);
  } catch {
    return { reason: "unreadable" };
  }
  if (bytes.length > SAMPLE_LENGTH * 8 && isBinary(path, decodeText(bytes.subarray(0, SAMPLE_LENGTH)))) {
    return { reason: "binary" };
  }
  const text = decodeText(bytes);
  if (isBinary(path, text.slice(0, SAMPLE_LENGTH))) return { reason: "binary" };
  if (!policy.includeSensitive && PRIVATE_KEY.test(text)) return { reason: "private_key" };
  if (/\.ipynb$/i.test(path)) return { text: notebookText(text) ?? withLineFeeds(text) };
  return { text: withLineFeeds(text) };
}

function withLineFeeds(text: string): string {
  if (!text.includes("\r")) return text;
  // A lone carriage return ends a line only in a file that has no other line ends, as git and grep count lines.
  return text.replace(text.includes("\n") ? /\r\n/g : /\r/g, "\n");
}

/** Text has few controls, as in a test of terminal colours. Only source code has a NUL, typed into a string. */
function isBinary(path: string, sample: string): boolean {
  return sample.includes("\0") && !parserFor(path) || (sample.match(CONTROL)?.length ?? 0) > 2 + sample.length / 32;
}
