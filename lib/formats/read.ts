import { Failure, messageOf } from "../io/failure.ts";
import { inflate, isGzip } from "../io/inflate.ts";
import { decode, guessNote } from "../text/decode.ts";
import { withLineFeeds } from "../text/line_feeds.ts";
import { detectFormat } from "./detect.ts";
import type { Document } from "./document.ts";
import { BINARY_FORMATS, formatOfName, type ReadContext, TEXT_FORMATS } from "./formats.ts";
import { contentKind, parseMediaType } from "./media_type.ts";
import { withoutTerminalCodes } from "./text/terminal_codes.ts";
import { dropUnreadable } from "./unreadable.ts";

export interface ReadOptions extends Partial<ReadContext> {
  /** The Content-Type header, if there was one. */
  contentType?: string;
  /** The file's name or the URL's path. Without it, the path of `baseUrl` is used. */
  name?: string;
}

const MOST_INFLATED_BYTES = 32 * 1024 * 1024;

/** Reads bytes of any format, gzipped or not. Throws `UnsupportedContent` for binary data and for PDFs without text. */
export async function readDocument(bytes: Uint8Array, options: ReadOptions = {}): Promise<Document> {
  let { essence, charset } = parseMediaType(options.contentType);
  const context = contextOf(options), label = essence || "no Content-Type";
  if (isGzip(bytes)) {
    bytes = await gunzip(bytes, context.maxBytes);
    if (contentKind(essence) === "binary") essence = "";
    // A tar archive is mostly the text of its files.
    if (String.fromCharCode(...bytes.subarray(257, 262)) === "ustar") throw unsupported(`a tar archive (${label})`);
  }
  const binary = Object.values(BINARY_FORMATS).find(({ matches }) => matches(bytes));
  if (binary) return dropUnreadable(await binary.read(bytes, context));
  const kind = contentKind(essence);
  // Windows gives CSV files the type of the program that opens them.
  const mayBeCsv = essence === "application/vnd.ms-excel" && /\.[ct]sv$/i.test(nameOf(options));
  if (kind === "binary" && !mayBeCsv) throw unsupported(essence);

  const { text, guessed } = await decode(bytes, charset);
  if (kind !== "text" && isBinary(text)) throw unsupported(`binary data (${label})`);
  const document = await readText(text, { ...options, contentType: essence });
  if (guessed) document.notes.push(guessNote(guessed));
  return document;
}

/** Reads text that is already decoded. */
export async function readText(source: string, options: ReadOptions = {}): Promise<Document> {
  options.signal?.throwIfAborted();
  const name = nameOf(options), written = withLineFeeds(source.replace(/^\ufeff/, ""));
  const text = formatOfName(name) === "code" ? written : withoutTerminalCodes(written);
  const format = detectFormat(text, parseMediaType(options.contentType).essence, name);
  const document = await TEXT_FORMATS[format].read(text, contextOf(options));
  const hasLoneReturn = source.includes("\r") && /\r(?!\n)/.test(source);
  if (hasLoneReturn && source.includes("\n")) countLineFeedsOnly(document, source);
  return dropUnreadable(document);
}

/** A progress bar's carriage returns are read as line ends, but editors and grep do not count them. */
function countLineFeedsOnly({ blocks }: Document, source: string): void {
  const ends = source.matchAll(/\r\n?|\n/g);
  let read = 1, counted = 1;
  for (const block of blocks) {
    for (; read < (block.line ?? 0); read++) counted += Number(ends.next().value?.[0] !== "\r");
    block.line &&= counted;
  }
}

function contextOf({ baseUrl, signal, maxBytes = MOST_INFLATED_BYTES }: ReadOptions): ReadContext {
  return { baseUrl, signal, maxBytes };
}

function nameOf({ name, baseUrl }: ReadOptions): string {
  return name ?? baseUrl?.replace(/[?#].*/s, "").replace(/^[^/]*\/\/[^/]*/, "") ?? "";
}

function gunzip(bytes: Uint8Array, maxBytes: number): Promise<Uint8Array> {
  return inflate(bytes, "gzip", maxBytes, "The gzipped content").catch((cause) => {
    if (cause instanceof Failure) throw cause;
    throw new Failure("UnsupportedContent", `The gzip file is damaged (${messageOf(cause)}).`, { cause });
  });
}

/** Binary data is full of control codes that text has no use for; compressed data has one in every ten bytes. */
function isBinary(text: string): boolean {
  const head = text.slice(0, 65_536);
  // deno-lint-ignore no-control-regex
  const odd = head.length - head.replace(/[\0-\x06\x0e-\x1a\x1c-\x1f\ufffd]/g, "").length;
  return odd > 2 && odd > head.length / 20;
}

function unsupported(what: string): Failure {
  return new Failure("UnsupportedContent", `${what} is not text; open the file with a program that reads it.`);
}
