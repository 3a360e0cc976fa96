import { findHeadings, type TextHeading } from "../../text/headings.ts";
import { readPlain } from "../../text/read_plain.ts";
import type { BlockWriter } from "./block_writer.ts";
import { codeLanguage } from "./code.ts";
import { codeText } from "./code_text.ts";
import type { Element } from "../parse/element.ts";
import { Holds } from "../survey/measure.ts";

/** A plain-text document, such as an old RFC, that a page shows in one or more `pre` elements. */
export interface TextPages {
  pages: Set<Element>;
  text: string;
  headings: TextHeading[];
}

/** Finds such a document where it is nearly all of the main content, and has headings. */
export function findTextPages(main: Element): TextPages | undefined {
  if (main.size < 500 || !(main.holds & Holds.Pre || main.tag === "pre")) return undefined;
  const pages = main.tag === "pre" ? [main] : main.findAll(({ tag, standing }) => tag === "pre" || standing !== "plain")
    .filter(({ standing }) => standing === "plain");
  if (pages.reduce((sum, { size }) => sum + size, 0) < main.size * 0.85 || pages.some(codeLanguage)) return undefined;
  const text = pages.map(codeText).join("\n\n");
  const headings = findHeadings(text);
  return headings.length >= 3 ? { pages: new Set(pages), text, headings } : undefined;
}

/** Writes the whole document in place of its first page, as the reader of plain text cuts it. */
export function writeTextPages({ pages, text, headings }: TextPages, page: Element, writer: BlockWriter): void {
  const [first] = pages;
  if (page !== first) return;
  const { blocks, sections } = readPlain(text, "text", headings);
  let opened = 0;
  for (const { kind, text, section = -1, glue } of blocks) {
    for (; opened <= section; opened++) {
      writer.heading(headings[opened].level + 1, sections[opened].title, sections[opened].anchor);
    }
    if (kind === "slice") writer.blocks[writer.add(kind, text)].glue = text === blocks[0].text ? undefined : glue;
  }
}
