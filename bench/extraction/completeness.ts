import { type DefaultTreeAdapterTypes, parse } from "parse5";
import { readHtml } from "../../lib/formats/html/read_html.ts";
import { normalForm } from "../support/page_set.ts";
import { printTable } from "../support/statistics.ts";

type Node = DefaultTreeAdapterTypes.Node;
type Element = DefaultTreeAdapterTypes.Element;

export interface SavedPage {
  name: string;
  html: string;
  url?: string;
}

const UNSEEN_TAG = /^(?:script|style|template|noscript|svg|select|textarea|button|iframe)$/;
const UNSEEN_CLASS = /(?:^| )(?:hidden|d-none|sr-only|visually-hidden|headerlink)(?: |$)/;

/**
 * A check that needs no labels. It reads each page with parse5, and counts the lines of visible `pre` elements that are
 * no line of our samples, and the cells of the content's data tables that are not in our main text.
 */
export function reportCompleteness(sets: Record<string, Iterable<SavedPage>>, verbose: boolean): void {
  const rows = Object.entries(sets).map(([set, pages]) => {
    const total = { pages: 0, lines: 0, lostLines: 0, cells: 0, lostCells: 0 };
    for (const page of pages) {
      const found = check(page);
      total.pages++;
      total.lines += found.lines;
      total.cells += found.cells;
      total.lostLines += found.lostLines.length;
      total.lostCells += found.lostCells.length;
      for (const [kind, lost] of [["lines", found.lostLines], ["cells", found.lostCells]] as const) {
        if (verbose && lost.length > 0) {
          console.log(
            page.name,
            lost.length,
            kind,
            JSON.stringify(lost.slice(0, 3).map((text) => text.replace(/\s{3,}/g, "  "))).slice(0, 160),
          );
        }
      }
    }
    const missing = (lost: number, all: number) => `${lost} of ${all} (${(100 * lost / Math.max(all, 1)).toFixed(2)}%)`;
    return [set, total.pages, missing(total.lostLines, total.lines), missing(total.lostCells, total.cells)];
  });
  printTable(["set", "pages", "lines of `pre` missing", "table cells missing"], rows);
}

function check({ html, url }: SavedPage): { lines: number; cells: number; lostLines: string[]; lostCells: string[] } {
  if (!/<(?:pre|table)/i.test(html)) return { lines: 0, cells: 0, lostLines: [], lostCells: [] };
  const root = parse(html);
  const { blocks, sections } = readHtml(html, url);
  const ourLines = new Set(
    blocks.flatMap(({ kind, text }) => kind === "code" || kind === "slice" ? linesOf(text) : []),
  );
  const ourRows = blocks.filter(({ kind }) => kind === "row").map(({ text }) => text).join("\n").replaceAll("\\|", "|");
  // A sample of one line stays in its cell or heading.
  const inLine = [ourRows, ...sections.map(({ title }) => title)].join("\n");
  const lines = findAll(root, ({ tagName }) => tagName === "pre").flatMap((pre) => linesOf(textOf(pre)));
  const lostLines = lines.filter((line) => !ourLines.has(line) && !inLine.includes(line.trim().replace(/\s+/g, " ")));

  const [content = root] = findAll(
    root,
    (element) => element.tagName === "main" || attribute(element, "role") === "main",
  );
  const main = blocks.filter(({ peripheral }) => !peripheral).map(({ text }) => text);
  const ourText = normalForm([...main, ...sections.map(({ title }) => title)].join("\n"));
  const cells = findAll(content, (element) => isFurniture(element) || isDataTable(element))
    .filter(isDataTable).flatMap((table) => findAll(table, ({ tagName }) => tagName === "td" || tagName === "th"))
    .filter((cell) => normalForm(textOf(cell)) !== "");
  // An image's text or a moved sample may come between the parts of a cell.
  const isPresent = (cell: Element) => textOf(cell).split("\n").every((part) => ourText.includes(normalForm(part)));
  return {
    lines: lines.length,
    cells: cells.length,
    lostLines,
    lostCells: cells.filter((cell) => !isPresent(cell)).map(textOf),
  };
}

function isFurniture(element: Element): boolean {
  return /^(?:nav|aside|footer|dialog)$/.test(element.tagName) ||
    /^(?:navigation|contentinfo)$/.test(attribute(element, "role") ?? "");
}

function linesOf(text: string): string[] {
  return text.replaceAll("\u00a0", " ").split("\n").map((line) => line.trimEnd()).filter(Boolean);
}

/** It has several rows with header cells or short cells, holds no other table, and does not say that it is for navigation. */
function isDataTable(table: Element): boolean {
  const count = (tag: string) => findAll(table, ({ tagName }) => tagName === tag).length;
  return table.tagName === "table" && !/navigation/i.test(attribute(table, "summary") ?? "") && count("tr") > 1 &&
    count("table") === 0 &&
    (count("th") > 0 || (count("td") >= 2 * count("tr") && textOf(table).length < 200 * count("td")));
}

/** The visible descendants that pass the test, without looking inside them. */
function findAll(node: Node, test: (element: Element) => boolean): Element[] {
  return childrenOf(node).flatMap((child) => "tagName" in child ? test(child) ? [child] : findAll(child, test) : []);
}

function textOf(node: Node): string {
  if ("value" in node) return node.value;
  if (node.nodeName === "br") return "\n";
  const text = childrenOf(node).map(textOf).join("");
  return /^(?:div|p|li|tr|dt|dd|pre)$/.test(node.nodeName) ? `\n${text}\n` : text;
}

function childrenOf(node: Node): Node[] {
  return "childNodes" in node ? node.childNodes.filter((child) => !("tagName" in child) || isVisible(child)) : [];
}

function isVisible(element: Element): boolean {
  return !UNSEEN_TAG.test(element.tagName) && attribute(element, "hidden") === undefined &&
    !UNSEEN_CLASS.test(attribute(element, "class") ?? "") && !/display: ?none/.test(attribute(element, "style") ?? "");
}

function attribute({ attrs }: Element, name: string): string | undefined {
  return attrs.find((attribute) => attribute.name === name)?.value;
}
