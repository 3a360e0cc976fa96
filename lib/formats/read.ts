import { Failure } from "../io/failure.ts";
import { withLineFeeds } from "../text/line_feeds.ts";
import { decodeText } from "../text/decode.ts";
import type { Document } from "./document.ts";
import { declaredCharset, guessedCharset } from "./charset.ts";
import { detectFormat, type TextFormat } from "./detect.ts";
import { contentKind, parseMediaType } from "./media_type.ts";

export interface ReadOptions {
  /** The Content-Type header, if there was one. */
  contentType?: string;
  /** The file's name or the URL's path. Without it, the path of `baseUrl` is used. */
  name?: string;
  /** What relative links are resolved against. */
  baseUrl?: string;
  signal?: AbortSignal;
}

/** A PDF starts with its signature, whatever its label says. */
export function isPdf(bytes: Uint8Array): boolean {
  return /^(?:\xef\xbb\xbf)?[\s\0]*%PDF-/.test(String.fromCharCode(...bytes.subarray(0, 1024)));
}

/** Reads bytes of any format. Throws an `UnsupportedContent` failure for binary data and for PDFs without text. */
export async function readDocument(bytes: Uint8Array, options: ReadOptions = {}): Promise<Document> {
  const { essence, charset } = parseMediaType(options.contentType);
  if (isPdf(bytes)) return (await import("./pdf/read_pdf.ts")).readPdf(bytes, options.signal);
  const kind = contentKind(essence);
  // Windows gives CSV files the type of the program that opens them.
  const mayBeCsv = essence === "application/vnd.ms-excel" && /\.[ct]sv$/i.test(nameOf(options));
  if (kind === "binary" && !mayBeCsv) throw unsupported(essence);

  let text = withLineFeeds(decodeText(bytes, charset));
  if (kind !== "text" && isBinary(text)) throw unsupported(`binary data (${essence || "no Content-Type"})`);
  const format = detectFormat(text, essence, nameOf(options));
  const declared = format === "html" || format === "xml" ? await declaredCharset(bytes, text, charset) : undefined;
  if (declared) text = withLineFeeds(decodeText(bytes, declared));
  const guessed = await guessedCharset(bytes, text, declared ?? charset);
  const redone = guessed ? withLineFeeds(decodeText(bytes, guessed)) : text;
  const document = await readAs(format, redone, options);
  if (redone !== text) {
    document.notes.push(`The character set is undeclared or mislabelled; the text was read as ${guessed}.`);
  }
  return document;
}

/** Reads text that is already decoded. */
export function readText(text: string, options: ReadOptions = {}): Promise<Document> {
  const clean = withLineFeeds(text.replace(/^\ufeff/, ""));
  return readAs(detectFormat(clean, parseMediaType(options.contentType).essence, nameOf(options)), clean, options);
}

async function readAs(format: TextFormat, text: string, { baseUrl, signal }: ReadOptions): Promise<Document> {
  signal?.throwIfAborted();
  switch (format) {
    case "html":
      return (await import("./html/read_html.ts")).readHtml(text, baseUrl);
    case "markdown":
      return (await import("./markdown/read_markdown.ts")).readMarkdown(text, baseUrl);
    case "json":
      return (await import("./data/read_json.ts")).readJson(text);
    case "xml":
      return (await import("./data/read_xml.ts")).readXml(text);
    case "yaml":
      return (await import("./data/read_yaml.ts")).readYaml(text);
    case "toml":
      return (await import("./data/read_toml.ts")).readToml(text);
    case "csv":
      return (await import("./data/read_csv.ts")).readCsv(text);
    default:
      return (await import("./text/read_plain.ts")).readPlain(text, format);
  }
}

function nameOf({ name, baseUrl }: ReadOptions): string {
  return name ?? baseUrl?.replace(/[?#].*/s, "").replace(/^[^/]*\/\/[^/]*/, "") ?? "";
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
