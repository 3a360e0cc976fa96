import type { Block, Document } from "../document.ts";
import { DocumentBuilder } from "../builder.ts";
import { splitColumns } from "./columns.ts";
import { type BodyStyle, bookmarkedHeadings, styledHeadings } from "./headings.ts";
import type { Bookmark } from "./bookmarks.ts";
import { rowsOf } from "./grid_rows.ts";
import { mendBreaks } from "./line_breaks.ts";
import { findLineNumbers } from "./line_numbers.ts";
import { unreadablePdf } from "./open_pdf.ts";
import type { PageText } from "./page_text.ts";
import { type Line, linesOf } from "./lines.ts";
import { blocksOf } from "./paragraphs.ts";
import { findRunningHeads } from "./running_heads.ts";
import { commonest, joinRuns, type Piece, type Run } from "./runs.ts";
import { readTextLayer, type TextLayer } from "./text_layer.ts";

/** Deeper than any heading, so that the page number ends every path. */
const PAGE_LEVEL = 1000;

interface PageLayout {
  body: Line[];
  /** Running heads, line numbers and the page number. */
  margins: Line[];
  hidden: Line[];
}

/** Reads a PDF's text layer. Throws `UnsupportedContent` if it is scanned, locked or damaged. */
export async function readPdf(bytes: Uint8Array, signal?: AbortSignal): Promise<Document> {
  const layer = await readTextLayer(bytes, signal), { pages, style } = layOut(layer);
  if (pages.every(({ body, hidden }) => body.length + hidden.length === 0)) {
    throw unreadablePdf(layer.pages.some((page) => page.damaged) ? "is damaged" : "is scanned or has no text layer");
  }
  const builder = new DocumentBuilder("pdf"), { document } = builder, leading = leadingOf(pages);
  const bookmarks = pages.map((): Bookmark[] => []);
  for (const bookmark of layer.bookmarks) bookmarks[bookmark.page - 1]?.push(bookmark);

  /** The header rows of the table that is being read. */
  let header: number[] = [];
  for (const [index, { body, margins, hidden }] of pages.entries()) {
    const page = index + 1, first = document.blocks.length;
    const add = (lines: Line[], details?: Pick<Block, "peripheral" | "hidden">) => {
      for (const { row, ...block } of blocksOf(lines, leading)) {
        if (builder.level !== PAGE_LEVEL) builder.heading(PAGE_LEVEL, `page ${page}`, { minor: true });
        const at = builder.add({ ...block, ...details });
        if (details) continue;
        // A table goes on from the page before unless it repeats its header or has other columns.
        const above = document.blocks[header[0]], opensPage = at === first;
        const isNew = !above || above.text === block.text || (opensPage && cellCount(above) !== cellCount(block));
        if (block.kind !== "row") header = [];
        else if (row === "header" && header.at(-1) === at - 1 && !opensPage) header = [...header, at];
        else if (isNew || (row === "header" && !opensPage)) header = [at];
        else document.blocks[at].needs = header;
      }
    };
    builder.anchor(`page=${page}`);
    const headings = layer.bookmarks.length > 0
      ? bookmarkedHeadings(body, bookmarks[index], style)
      : styledHeadings(body, style);
    let written = 0;
    for (const { at, span, level, title } of headings) {
      add(body.slice(written, at));
      builder.heading(level, title);
      header = [];
      written = Math.max(written, at + span);
    }
    add(body.slice(written));
    add(margins, { peripheral: true });
    add(hidden, { hidden: true });
    builder.close(PAGE_LEVEL);
    for (const block of document.blocks.slice(first)) block.page = page;
  }
  builder.finish();
  for (const block of document.blocks) block.page ??= pages.length;
  const title = layer.title.trim() ||
    (styledHeadings(pages[0].body, style).sort((a, b) => a.level - b.level)[0]?.title ?? "");
  const links = [...new Map(layer.links.map((link) => [link.url, link])).values()];
  Object.assign(document, { title, language: layer.language, links, notes: notesOn(layer.pages, pages) });
  await mendBreaks(document);
  return document;
}

function cellCount({ text }: Pick<Block, "text">): number {
  return text.split(" | ").length;
}

function layOut({ pages, pitches }: TextLayer): { pages: PageLayout[]; style: BodyStyle } {
  const joined = pages.map(({ pieces, grids, height }) => {
    const numbers = findLineNumbers(pieces, pitches),
      runs = joinRuns(pieces.filter((piece) => !numbers.has(piece)), pitches);
    return { runs, rows: grids.flatMap((grid) => rowsOf(grid, pitches)), numbers: [...numbers], height };
  });
  const all = joined.flatMap(({ runs, rows }) => [...runs, ...rows]);
  // In a manual the code may outweigh the prose.
  const weighted = all.map((run) => ({ run, weight: run.text.length / (run.pitch ? 10 : 1) }));
  const style = {
    size: commonest(weighted.map(({ run, weight }) => [Math.round(run.size * 10) / 10, weight])) ?? 10,
    font: commonest(weighted.map(({ run, weight }) => [run.font, weight])) ?? "",
  };
  const heads = findRunningHeads(joined, style.size);
  const inReadingOrder = (runs: Run[]) => splitColumns(runs, style.size).flatMap(linesOf);
  return {
    style,
    pages: joined.map(({ runs, rows, numbers }, index) => {
      const apart = (groups: Piece[][]) => groups.flatMap((pieces) => inReadingOrder(joinRuns(pieces, pitches)));
      const upright = inReadingOrder([...runs.filter((run) => !heads.has(run)), ...rows]);
      const counted = numbers.slice(0, 1).map((run) => ({
        ...run,
        text: numbers.map(({ text }) => text).join(" "),
        order: 0,
      }));
      return {
        body: [...upright, ...apart(pages[index].turned).map((line) => ({ ...line, turned: true }))],
        margins: [...linesOf(runs.filter((run) => heads.has(run))), ...linesOf(counted)],
        hidden: apart(pages[index].hidden),
      };
    }),
  };
}

/** The usual distance between the lines of a paragraph, in ems. */
function leadingOf(pages: PageLayout[]): number {
  const drops = pages.flatMap(({ body }) =>
    body.slice(1).flatMap((line, at): [number, number][] => {
      const drop = Math.round((line.y - body[at].y) / line.size * 20) / 20;
      return line.kind === "text" && drop > 0.8 && drop < 2.5 && !/[.!?:]$/.test(body[at].text) ? [[drop, 1]] : [];
    })
  );
  return commonest(drops) ?? 1.3;
}

function notesOn(texts: PageText[], layouts: PageLayout[]): string[] {
  const isGarbled = (lines: Line[]) => {
    const text = lines.map((line) => line.text).join("");
    return text.replace(/[^\p{Cc}\p{Co}\ufffd]+/gu, "").length > text.length / 10;
  };
  const faults: [string, (at: number) => boolean | undefined][] = [
    ["Damaged and not read", (at) => texts[at].damaged && layouts[at].body.length === 0],
    ["Damaged, so text may be missing", (at) => texts[at].damaged && layouts[at].body.length > 0],
    ["Left out: text with no size, no opacity or its background's colour", (at) => texts[at].unreadable],
    ["Too many shapes to look for hidden and struck-out text", (at) => texts[at].crowded],
    ["No text layer (blank or scanned)", (at) => !texts[at].damaged && layouts[at].body.length === 0],
    ["Some text is garbled, since its font does not name its characters", (at) => isGarbled(layouts[at].body)],
  ];
  return faults.flatMap(([fault, applies]) => {
    const numbers = [...texts.keys()].filter(applies).map((at) => at + 1);
    return numbers.length > 0 ? [`${fault}: page${numbers.length > 1 ? "s" : ""} ${ranges(numbers)}.`] : [];
  });
}

/** Rising numbers as `2, 5-7`. */
function ranges(numbers: number[]): string {
  return numbers.map((number, at) => {
    if (numbers[at - 1] !== number - 1) return at ? `, ${number}` : number;
    return numbers[at + 1] === number + 1 ? "" : `-${number}`;
  }).join("");
}
