/**
 * The words of a document at a tenth of the cost of parsing it. They only decide which documents are parsed, and are
 * never printed.
 */
import { decodeHTML } from "entities/decode";
import type { Document } from "../../formats/document.ts";
import { TITLE_LINE, withHyphensJoined } from "./lines.ts";

/** A document as the index takes it. */
export interface RoughText {
  text: string;
  /** The lines that are headings. */
  headings: number[];
  title: string;
}

/** Paragraphs are joined up to this length, and cut at twice that. */
const PASSAGE_CHARACTERS = 300;
const LONGEST_TITLE = 200;
/** Marks put into the text: before a heading, and before a paragraph that is only a link. */
const HEADING = "\x01", MENU_ITEM = "\x02";

/** Emphasis and invisible characters, which a reader does not take for the end of a word. */
const INSIDE_WORDS = /[*`\u00ad\u200b\u2060\ufeff]/g;

// Every pattern ends at the next `<` or at the end of the text, so that unclosed tags cannot make it slow.
/** Highlighted code is mostly these, so the other patterns are quicker without them. */
const SPAN_TAG = /<\/?span\b[^<>]*>/g;
const UNSEEN = /<(?:(script|style)\b[^]*?(?:<\/\1>|$)|!--[^]*?(?:-->|$))/gi;
const LINK_ITEM =
  /<(?:li|dt)\b[^<>]*> ?(?:<(?:p|div)\b[^<>]*>)?<a [^<>]*href[^<>]*>(?=(?:[^<]|<\/?(?:code|em|b|strong)\b[^<>]*>){0,200}<\/a>[ ,]{0,9}<\/?(?:li|dt|p|div|ul|ol|a )\b)/gi;
const HEADING_TAG = /<(?:h[1-6]|dt)\b[^<>]*>/gi;
const BLOCK_TAG = /<\/?(?:p|div|h[1-6]|li|d[dt]|tr|pre|[uo]l|section|title)\b[^<>]*>/gi;
const SPACING_TAG = /<(?:t[dh]|br|option)\b[^<>]*>|<img\b(?:[^<>]*? alt="([^"<>]*)")?[^<>]*>/gi;
const TAG = /<[a-z/!?][^<>]*>/gi;

export function roughHtml(html: string): RoughText {
  const marked = html.replace(SPAN_TAG, "").replace(UNSEEN, "").replace(/\n\s*/g, " ").replace(
    LINK_ITEM,
    `\n${MENU_ITEM}`,
  )
    .replace(HEADING_TAG, `\n${HEADING}`).replace(BLOCK_TAG, "\n").replace(SPACING_TAG, " $1 ").replace(TAG, "");
  const title = /<title\b[^<>]*>([^<]*)/i.exec(html)?.[1];
  return inPassages(decodeHTML(marked).split("\n"), title && decodeHTML(title));
}

/** Markdown, reStructuredText, AsciiDoc and plain text. */
export function roughProse(source: string): RoughText {
  const title = /^---\n(?:.*\n){0,20}?title: *["']?(.*?)["']?\n/.exec(source)?.[1];
  const marked = source.replace(/\\(?=[^\w\s]|_)/g, "")
    .replace(/^(?:```|~~~)[^]*?(?:^(?:```|~~~)|(?![^]))/gm, (code) => code.replaceAll("\n", " "))
    .replace(/^(?:#{1,6}|={1,6}) +(.*)|^(\S.*)\n(?:[=~^*-]{3,})$/gm, `\n\n${HEADING}$1$2\n\n`)
    .replace(/^ {0,12}[-*] (?=\[[^\]\n]*\]\([^)\n]*\)$)/gm, `\n\n${MENU_ITEM}`);
  const paragraphs = marked.split(/\n\s*\n/).map((paragraph) => paragraph.replaceAll("\n", " "));
  const firstLine = /[\p{L}\p{N}].*/u.exec(source.slice(0, 2000))?.[0];
  return inPassages(paragraphs, title, firstLine);
}

/** JSON, YAML, XML, tables and the like, which have no title. */
export function roughData(source: string): RoughText {
  const plain = source.replace(
    /\\u([\da-f]{4})|\\[nt]/gi,
    (_, code) => code ? String.fromCharCode(parseInt(code, 16)) : " ",
  );
  return inPassages([decodeHTML(plain).replaceAll("\n", " ")]);
}

/** For a format that has no cheaper way to its words. */
export function roughDocument({ title, blocks, sections }: Document): RoughText {
  const paragraphs = blocks.flatMap(({ text, section }, at) => {
    const startsSection = section !== undefined && section !== blocks[at - 1]?.section;
    return startsSection ? [HEADING + sections[section].title, text] : [text];
  });
  return inPassages(paragraphs.map((paragraph) => paragraph.replaceAll("\n", " ")), title);
}

/** The title is `declared`, or else the first heading, or else `fallback`. */
function inPassages(paragraphs: string[], declared?: string, fallback = ""): RoughText {
  const lines = ["", ""], headings: number[] = [], menu: string[] = [];
  let isOpen = false;
  for (let paragraph of paragraphs) {
    if (paragraph.length < 2) continue;
    if (paragraph[0] === MENU_ITEM) menu.push(paragraph);
    else if (paragraph[0] === HEADING && paragraph.length < PASSAGE_CHARACTERS) {
      headings.push(lines.push(paragraph.slice(1)));
      isOpen = false;
    } else {
      for (
        let cut;
        paragraph.length > 2 * PASSAGE_CHARACTERS && (cut = paragraph.indexOf(" ", PASSAGE_CHARACTERS)) > 0;
      ) {
        lines.push(paragraph.slice(0, cut));
        paragraph = paragraph.slice(cut);
        isOpen = false;
      }
      if (isOpen) lines[lines.length - 1] += ` ${paragraph}`;
      else lines.push(paragraph);
      isOpen = lines[lines.length - 1].length < PASSAGE_CHARACTERS;
    }
  }
  const title = (declared?.trim() || (lines[headings[0] - 1] ?? fallback)).slice(0, LONGEST_TITLE).replace(/\s+/g, " ")
    .trim();
  lines[0] = menu.join(" ");
  lines[TITLE_LINE - 1] = title;
  return { text: withHyphensJoined(lines.join("\n").normalize("NFKC").replace(INSIDE_WORDS, "")), headings, title };
}
