import { hostOf, reachOf } from "../io/address.ts";
import { Excerpt } from "../text/excerpt.ts";
import { oneLine } from "../text/printable.ts";
import { stringOf } from "./json_values.ts";
import type { RawHit } from "./providers/provider.ts";

/** A page that a search found. */
export interface Hit {
  url: string;
  title: string;
  snippet: string;
  /** The provider's longer extract of the page, or "". */
  excerpt: string;
  engines: string[];
  /** URLs of other copies. */
  duplicates: string[];
  /** Its title and snippet are text from a private address. */
  isPrivate: boolean;
  /** The title and snippet with the text around their cuts, which masking needs. */
  forJev: { title: Excerpt; snippet: Excerpt };
}

export const SNIPPET_CHARS = 600;
const TITLE_CHARS = 200;
export const LONGEST_URL = 2048;
const PROSE_LINE_CHARS = 60;

/** A provider's result in the form that the rest relies on. Undefined unless it names a web page. */
export function hitOf(raw: RawHit, engine: string): Hit | undefined {
  const url = parseWebUrl(stringOf(raw.url));
  if (!url || url.href.length > LONGEST_URL) return undefined;
  url.username = url.password = "";
  const excerpt = (raw.excerpts ?? []).map((piece) => stringOf(piece).trim()).filter(Boolean).join("\n\n");
  const [title, own] = [raw.title, raw.snippet].map((text) => stringOf(text).trim());
  const snippet = own
    ? { text: own, start: 0, end: own.length }
    : { text: excerpt, start: firstProse(excerpt), end: excerpt.length };
  return {
    url: url.href,
    title: clip(title, TITLE_CHARS) || url.host,
    snippet: clip(snippet.text.slice(snippet.start), SNIPPET_CHARS),
    excerpt,
    engines: [engine],
    duplicates: [],
    isPrivate: reachOf(hostOf(url)) !== "public",
    forJev: { title: new Excerpt(title).opening(TITLE_CHARS), snippet: new Excerpt(snippet).opening(SNIPPET_CHARS) },
  };
}

/** Undefined unless `written` is an http or https URL. */
export function parseWebUrl(written: string, base?: string): URL | undefined {
  const url = URL.canParse(written, base) ? new URL(written, base) : undefined;
  return url && /^https?:$/.test(url.protocol) ? url : undefined;
}

/** Text on one line of at most `most` characters, ending in … if it was cut. */
export function clip(text: string, most: number): string {
  const line = oneLine(text);
  return line.length <= most ? line : `${leadingWords(line, most - 1)}…`;
}

/** The whole words within the first `most` characters; part of a word only where the text has few spaces. */
export function leadingWords(line: string, most: number): string {
  if (line.length <= most) return line;
  const lastSpace = line.lastIndexOf(" ", most);
  return line.slice(0, lastSpace > most / 2 ? lastSpace : most).replace(/[\ud800-\udbff]$/, "");
}

/** Where the prose starts: excerpts often open with a page's menu and headings. */
function firstProse(excerpt: string): number {
  const lines = excerpt.split("\n");
  const first = lines.findIndex((line) => line.length >= PROSE_LINE_CHARS && !/^\s*(#|\||[-*] \[|!?\[)/.test(line));
  return first > 0 ? lines.slice(0, first).join("\n").length + 1 : 0;
}

/** The words of a URL's path, which often name the page's subject. */
export function urlWords(url: string): string {
  const path = new URL(url).pathname.replace(/(\/index)?\.\w{1,5}$/, "");
  // As a query's value, it is decoded even where its escapes are malformed.
  return new URLSearchParams(`path=${path.replaceAll("&", " ")}`).get("path")!.replace(/[/.-]+/g, " ").trim();
}
