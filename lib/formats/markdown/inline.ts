import MarkdownIt, { type Env, type StateInline, type Token } from "markdown-it/browser";
import type { Link } from "../document.ts";
import { linkTarget } from "../link.ts";

type InlineRule = (state: StateInline, silent: boolean) => boolean;

/** A link or image in the source: `start` to `end` is all of it, and its label starts after the first `[`. */
interface Span {
  start: number;
  labelEnd: number;
  end: number;
  /** Absent for an image. */
  href?: string;
}

/** In a longer paragraph, links stay as written. */
const LONGEST_PARSED = 500_000;
const FORMATTING_TAG = /^<\/?(?:a|b|i|em|strong|code|span|img|br|kbd|small|picture|source)[\s/>]|^<!--/i;

const parser = new MarkdownIt({ html: true });
// linkTarget decides what may be a link, and how it is written.
parser.validateLink = () => true;
parser.normalizeLink = (url) => url;
recordSpans("link");
recordSpans("image");

/** Tokens carry no positions, so the rules that find links note them as they go. */
function recordSpans(name: "link" | "image"): void {
  const { ruler } = parser.inline;
  const rule = (ruler as unknown as { __rules__: { name: string; fn: InlineRule }[] }).__rules__
    .find((entry) => entry.name === name)!.fn;
  ruler.at(name, (state, silent) => {
    const start = state.pos, count = state.tokens.length;
    if (!rule(state, silent)) return false;
    if (silent || state.env.source !== state.src) return true;
    const labelEnd = parser.helpers.parseLinkLabel(state, name === "link" ? start : start + 1, false);
    const opening = state.tokens.slice(count, count + 2).find(({ type }) => type === "link_open");
    const href = name === "link" ? String(opening?.attrGet("href") ?? "") : undefined;
    (state.env.spans as Span[]).push({ start, labelEnd, end: state.pos, href });
    return true;
  });
}

/** Reads the inline content of one document, and collects its links. */
export class InlineReader {
  /** Shared with the block parser, which puts the link definitions here. */
  readonly env: Env = {};
  readonly #links: Link[];
  readonly #base: string | undefined;

  constructor(links: Link[], base: string | undefined) {
    this.#links = links;
    this.#base = base;
  }

  /** The source as written, with each link as `[text](absolute-url)` and each image as its alternative text. */
  quote(source: string): string {
    this.noteBareLinks(source);
    if (!source.includes("]") || source.length > LONGEST_PARSED) return source;
    const spans: Span[] = [];
    this.#parse(source, { ...this.env, source, spans });
    spans.sort((a, b) => a.start - b.start);
    let next = 0;
    const rewrite = (from: number, to: number): string => {
      let text = "";
      while (next < spans.length && spans[next].start < to) {
        const { start, labelEnd, end, href } = spans[next++];
        const label = rewrite(start + (href === undefined ? 2 : 1), labelEnd);
        const target = href === undefined ? undefined : this.note(label, href);
        text += source.slice(from, start) + (target ? `[${label}](${target})` : label);
        from = end;
      }
      return text + source.slice(from, to);
    };
    return rewrite(0, source.length);
  }

  /** The words of a heading, without its markup. */
  plain(source: string): string {
    const words = (tokens: Token[]): string =>
      tokens.map(({ type, content, children, markup }) => {
        if (type === "image") return words(children ?? []);
        if (type === "html_inline") return FORMATTING_TAG.test(content) ? "" : content;
        if (type.endsWith("break")) return " ";
        // In a heading, `__init__` is a name, and struck-out text must not read as current.
        return markup === "__" || markup === "~~" ? markup : content;
      }).join("");
    const text = /[[\\`*_<&]/.test(source) && source.length <= LONGEST_PARSED
      ? words(this.#parse(source, this.env))
      : source;
    return text.replace(/\s+/g, " ").trim();
  }

  /** Collects the links of HTML tags, and URLs that stand alone. */
  noteBareLinks(source: string): void {
    if (!source.includes("://") && !source.includes("href")) return;
    const pattern = /\shref=["']([^"'<>]+)["'][^<>]{0,500}>([^<]{0,200})|(?<=^|[\s<])https?:\/\/[^\s<>"`]*[\w/]/g;
    for (const [url, href, text] of source.matchAll(pattern)) {
      this.note(text ?? url, href ? parser.utils.unescapeAll(href) : url);
    }
  }

  /** Collects a link and returns its target, if it has one that can be quoted. */
  note(label: string, href: string): string | undefined {
    const url = linkTarget(href, this.#base);
    if (url && /^https?:/.test(url)) this.#links.push({ text: label.replace(/\s+/g, " ").trim(), url });
    return url;
  }

  #parse(source: string, env: Env): Token[] {
    const tokens: Token[] = [];
    parser.inline.parse(source, parser, env, tokens);
    return tokens;
  }
}
