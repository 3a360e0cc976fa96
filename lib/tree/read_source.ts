import { fileInfo, readBytes } from "../io/files.ts";
import { beforeReadingFiles } from "../io/thread.ts";
import { decode, decodeText } from "../text/decode.ts";
import { isSourceName } from "./languages.ts";
import { MAX_FILE_BYTES, type UnreadReason, type WalkPolicy } from "./policy.ts";

/** A file's text, or why there is none. `guessed` is its character set, if that had to be guessed. */
export type FileText =
  | { text: string; guessed?: string; reason?: undefined }
  | { text?: undefined; guessed?: undefined; reason: UnreadReason };

/** A file that has been read. */
export interface SourceFile {
  /** Relative to the root, with `/`. */
  path: string;
  /** As `readSource` gives it. */
  text: string;
  /** Its character set, if that had to be guessed. */
  guessed?: string;
}

/** A header that ends its line or is followed by key material. Code that quotes the header, to parse it, is no key. */
const PRIVATE_KEY =
  /-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?: {0,9}[\r\n]|(?:[\s"'`+,]|\\[rn]){0,200}(?:[\w+/]{16}|[A-Z][\w-]{1,30}: ))/;
// deno-lint-ignore no-control-regex
const CONTROL = /[\x00-\x08\x0e-\x1a\x1c-\x1f]/g;
const SAMPLE_LENGTH = 8192;
/** Not worth opening. */
const BINARY_NAME =
  /\.(?:png|jpe?g|gif|webp|avif|ico|woff2?|[ot]tf|eot|mp[34]|zip|[gx]z|jar|class|pyc|wasm|so|dll|exe)$/i;

/**
 * Reads a file that the walk listed. Whatever its encoding and line ends, the text has `\n` between its lines and no
 * byte-order mark, so line n is `text.split("\n")[n - 1]`. Of a notebook it has only the cells.
 */
export async function readSource(root: string, path: string, policy: WalkPolicy = {}): Promise<FileText> {
  const bytes = BINARY_NAME.test(path) ? "binary" : readListed(root, path);
  if (typeof bytes === "string") return { reason: bytes };
  if (bytes.length > SAMPLE_LENGTH * 8 && isBinary(path, decodeText(bytes.subarray(0, SAMPLE_LENGTH)))) {
    // UTF-16 without a byte order mark looks binary until it is decoded.
    if (isBinary(path, (await decode(bytes.subarray(0, SAMPLE_LENGTH))).text)) return { reason: "binary" };
  }
  const { text: decoded, guessed } = await decode(bytes);
  if (isBinary(path, decoded.slice(0, SAMPLE_LENGTH))) return { reason: "binary" };
  if (!policy.includeSensitive && holdsPrivateKey(decoded)) return { reason: "private_key" };
  const cells = /\.ipynb$/i.test(path) ? (await import("./notebook.ts")).notebookText(decoded) : undefined;
  const text = cells ?? withGitLineEnds(decoded);
  return guessed ? { text, guessed } : { text };
}

/** The bytes of a file that the walk listed, or why there are none. */
export function readListed(
  root: string,
  path: string,
  maxBytes: number = MAX_FILE_BYTES,
): Uint8Array | "gone" | "unreadable" {
  beforeReadingFiles();
  try {
    // By now the path may be a link, which could lead anywhere, or a pipe, which would never end.
    const info = fileInfo(`${root}/${path}`, false);
    return info?.isFile && info.size <= maxBytes ? readBytes(`${root}/${path}`) : "gone";
  } catch {
    return "unreadable";
  }
}

export function holdsPrivateKey(text: string): boolean {
  return text.includes("PRIVATE KEY") && PRIVATE_KEY.test(text);
}

function withGitLineEnds(text: string): string {
  if (!text.includes("\r")) return text;
  // A lone carriage return ends a line only in a file that has no other line ends, as git and grep count lines.
  return text.replace(text.includes("\n") ? /\r\n/g : /\r/g, "\n");
}

/** Text has few controls, as in a test of terminal colours. Only source code has a NUL, typed into a string. */
function isBinary(path: string, sample: string): boolean {
  return sample.includes("\0") && !isSourceName(path) || (sample.match(CONTROL)?.length ?? 0) > 2 + sample.length / 32;
}
