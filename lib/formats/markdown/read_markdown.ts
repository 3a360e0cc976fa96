import GithubSlugger from "github-slugger";
import type { Token } from "markdown-it/browser";
import type { Block, Document } from "../document.ts";
import { DocumentBuilder } from "../builder.ts";
import { moreThan } from "../more_than.ts";
import { releaseLevels } from "./release_levels.ts";
import { Tabs } from "./tabs.ts";
import { parseBlocks, TooManyBlocks } from "./block_parser.ts";
import { InlineReader } from "./inline.ts";

const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\n(?=#|["']?[\w-]+["']? ?[:=])[^]*?\n(?:\1|\.\.\.)[ \t]*(?:\n|$)/;
const EXPLICIT_ID = /\\?\{(?::|\/\*)? ?#([^\s{}]+)[^{}]*\}$/;
const ELEMENT_ID = /<[a-z][^<>]{0,200}?\s(?:id|name)=["']?([^\s"'<>]+)/gi;
const HTML_HEADING = /^\s*<h([1-6])\b[^<>]*>([^]{1,2000}?)<\/h\1>/i;
const HAS_FENCE = /^[ \t]*(?:```|~~~)/m;
/** MkDocs' boxes and tabs and MDX's components, whose indented content is Markdown rather than code. */
const CONTAINER = /^(?:!!!|\?\?\?\+?|===) |^\s*<\/?[A-Z][a-z]/;
const NOTE = /^(?:\[!\w+\]|(?:!!!|:::) ?\w|[*_]*(?:note|tip|warning|caution|important)\b[*_]*:)/i;
const DEEPEST_CONTAINER = 8;
/** The parser holds several numbers for each. */
const MOST_LINES = 400_000;

/** Reads Markdown. Inline markup stays as written, apart from links and images. */
export async function readMarkdown(text: string, baseUrl?: string): Promise<Document> {
  try {
    if (!moreThan(MOST_LINES, /\n/g, text)) {
      const reader = new MarkdownReader(new DocumentBuilder("markdown"), baseUrl, true);
      await reader.write(text);
      return reader.finish();
    }
  } catch (error) {
    if (!(error instanceof TooManyBlocks)) throw error;
  }
  return (await import("./read_long_markdown.ts")).readLongMarkdown(text, MOST_LINES);
}

/** Writes one or more Markdown texts into a document. */
export class MarkdownReader {
  readonly #builder: DocumentBuilder;
  readonly #slugger = new GithubSlugger();
  readonly #inline: InlineReader;
  readonly #tabs: Tabs;
  readonly #baseUrl: string | undefined;
  #readHtml: ((html: string, baseUrl?: string) => Document) | undefined;
  /** The line that is being read; NaN if the text is not the whole file. */
  #line: number;
  /** For each open list, its next number; NaN if it has bullets. */
  readonly #lists: number[] = [];
  /** The marker of an item that has no text yet. */
  #marker = "";
  #quotes = 0;
  #inNote = false;

  constructor(builder: DocumentBuilder, baseUrl: string | undefined, isWholeFile = false) {
    this.#builder = builder;
    this.#baseUrl = baseUrl;
    this.#inline = new InlineReader(builder.document.links, baseUrl);
    this.#tabs = new Tabs(builder);
    this.#line = isWholeFile ? 1 : NaN;
  }

  async write(text: string): Promise<void> {
    if (/<table[\s>]/i.test(text)) this.#readHtml = (await import("../html/read_html.ts")).readHtml;
    const front = FRONT_MATTER.exec(text)?.[0] ?? "";
    if (front) this.#add({ kind: "slice", text: front.trimEnd() });
    this.#builder.document.title ||= /^title ?[:=] *["']?(.*[^\s"'])/m.exec(front)?.[1] ?? "";
    this.#walk(text.slice(front.length), this.#line + front.split("\n").length - 1, 0);
  }

  finish(): Document {
    const { document } = this.#builder;
    for (const [label, { href }] of Object.entries(this.#inline.env.references ?? {})) {
      this.#inline.note(label.toLowerCase(), href);
    }
    const seen = new Set<string>();
    document.links = document.links.filter(({ url }) => !seen.has(url) && seen.add(url));
    return this.#builder.finish();
  }

  #walk(source: string, firstLine: number, depth: number): void {
    const tokens = parseBlocks(source, this.#inline.env), levels = releaseLevels(tokens);
    let inContainer = false;
    for (const [at, token] of tokens.entries()) {
      const { type, content, map } = token;
      if (map) this.#line = firstLine + map[0];
      if (depth === 0 && map && type !== "code_block") this.#tabs.endIndented();
      if (type === "inline" && (tokens[at - 1].type === "heading_open" || levels.has(at))) {
        this.#heading(levels.get(at) ?? Number(tokens[at - 1].tag[1]), content);
      } else if (type === "inline") {
        this.#paragraph(content);
        this.#tabs.afterParagraph(content);
      } else if (type === "tab_mark") this.#tabs.mark(content, () => this.#html(content));
      else if (type === "html_block") this.#html(content.trimEnd());
      else if (type === "table") this.#table(content.split("\n"));
      else if (type === "code_block" && inContainer && depth < DEEPEST_CONTAINER) {
        this.#walk(content, this.#line, depth + 1);
      } else if (type === "fence" || type === "code_block") this.#code(token);
      else this.#nest(token);
      if (content) {
        inContainer = type === "tab_mark" || CONTAINER.test(content) && (type === "inline" || type === "html_block");
      }
    }
  }

  #nest(token: Token): void {
    const lists = this.#lists;
    if (token.type === "bullet_list_open") lists.push(NaN);
    else if (token.type === "ordered_list_open") lists.push(Number(token.attrGet("start") ?? 1));
    else if (token.type.endsWith("_list_close")) lists.pop();
    else if (token.type === "list_item_close") this.#marker = "";
    else if (token.type === "list_item_open") {
      const number = lists[lists.length - 1]++;
      this.#marker = (this.#marker || "  ".repeat(lists.length - 1)) + (Number.isNaN(number) ? "- " : `${number}. `);
    } else if (token.tag === "blockquote") {
      this.#quotes += token.nesting;
      this.#inNote &&= this.#quotes > 0;
    }
  }

  #heading(level: number, source: string): void {
    this.#inline.quote(source);
    const explicit = EXPLICIT_ID.exec(source);
    const title = this.#inline.plain(source.slice(0, explicit?.index));
    const slug = this.#slugger.slug(title);
    if (title) this.#builder.heading(this.#tabs.level + level, title, { anchor: explicit?.[1] ?? slug });
    if (level === 1) this.#builder.document.title ||= title;
    this.#noteAnchors(source);
  }

  #paragraph(source: string): void {
    this.#noteAnchors(source);
    // A fence that is indented too far to count as one must still keep its lines.
    if (HAS_FENCE.test(source)) return void this.#add({ kind: "slice", text: source });
    const lines = this.#inline.quote(source).split("\n");
    // A hard break, or the start of a footnote, keeps its line.
    const breaks = (at: number) => /(?: {2}|\\)$/.test(lines[at]) || lines[at + 1]?.startsWith("[^");
    const words = lines.map((line, at) => line.trim() + (breaks(at) ? "\n" : " ")).join("").trim();
    if (words === "" || /^<a [^<>]*><\/a>$/.test(words) && !words.includes("href")) return;
    const note = this.#inNote || NOTE.test(words);
    this.#inNote = note && this.#quotes > 0;
    const marker = this.#marker;
    this.#marker = "";
    const text = "> ".repeat(this.#quotes) + marker + words;
    this.#add({ kind: marker ? "item" : "prose", text, ...note && { note } });
  }

  #code({ type, content, info }: Token): void {
    // Words after a stray fence are text, not a language.
    if (content.trim() === "") return this.#paragraph(info);
    const [, language, rest] = /^[{.]*([\w+#.-]*)(.*)$/s.exec(info.trim())!;
    // What follows the language is often the file's name or the tab's label.
    const label = /\p{L}/u.test(rest) ? this.#add({ kind: "prose", text: rest.replace(/^[\s:,]+/, "") }) : undefined;
    if (type === "fence") this.#line++;
    const needs = label === undefined ? undefined : [label];
    this.#add({ kind: "code", text: content.replace(/\n$/, ""), ...language && { language }, ...needs && { needs } });
  }

  #table(lines: string[]): void {
    let needs: number[] | undefined;
    const firstLine = this.#line;
    for (const [at, line] of lines.entries()) {
      // The line under the header is no row.
      this.#line = firstLine + at + Math.min(at, 1);
      const cells = line.trim().replace(/^\||(?<!\\)\|$/g, "").split(/(?<!\\)\|/);
      this.#noteAnchors(line);
      const text = cells.map((cell) => this.#inline.quote(cell.trim())).join(" | ");
      if (text === "") continue;
      const row = this.#add({ kind: "row", text, ...needs && { needs } });
      needs ??= [row];
    }
  }

  /** Embedded HTML stays as written, since the attributes of MDX components are content. Headings and tables are read. */
  #html(source: string): void {
    const heading = HTML_HEADING.exec(source);
    if (heading) this.#heading(Number(heading[1]), heading[2].trim());
    this.#noteAnchors(source);
    this.#inline.noteBareLinks(source);
    const text = source.slice(heading?.[0].length).replace(/^\n/, "");
    const rows = /^\s*<table[\s>]/i.test(text) && /<\/table>$/i.test(text)
      ? this.#readHtml?.(text, this.#baseUrl)
      : undefined;
    if (rows?.blocks.length && rows.sections.length === 0) {
      const first = this.#builder.document.blocks.length + Number(this.#marker !== "");
      for (const block of rows.blocks) this.#add({ ...block, needs: block.needs?.map((at) => first + at) });
    } else if (text.trim() !== "") this.#add({ kind: "slice", text });
  }

  #noteAnchors(source: string): void {
    if (source.includes("<")) { for (const [, id] of source.matchAll(ELEMENT_ID)) this.#builder.anchor(id); }
  }

  /** An item that opens with code or a table shows its marker on a line before it. */
  #add(block: Omit<Block, "section">): number {
    const place = this.#line ? { line: this.#line } : {};
    if (this.#marker) this.#builder.add({ kind: "item", text: this.#marker.trimEnd(), ...place });
    this.#marker = "";
    return this.#builder.add({ ...block, ...place });
  }
}
