// @ts-types="./papaparse.d.ts"
import Papa from "papaparse";
import type { Document } from "../document.ts";
import { DocumentBuilder } from "../builder.ts";
import { lineCounter } from "../line_counter.ts";
import { SLICE_SIZE } from "../slices.ts";
import { readUnparsed } from "../text/read_plain.ts";

const SEPARATORS = ["\t", ";", "|", ","];
/** The first rows, from which the separator and the header are told. */
const SAMPLE_ROWS = 60;
/** In a file of more characters than this, neighbouring rows share a block. */
const LARGEST_UNPACKED = 500_000;
/** Past this many, gaps are only how the file spaces its rows. */
const MOST_GAPS = 10_000;
const LONGEST_LINE = 1_000_000;
/** A number, amount or date. */
const FIGURE = /^\P{L}*\d\P{L}*$/u;

/** Reads CSV with any separator. Each row needs the header row of its table. */
export function readCsv(source: string): Document {
  const [hint = "", declared] = /^"?sep=(.)"?\n/i.exec(source) ?? [];
  const text = source.slice(hint.length), lineAt = lineCounter(source);
  const { delimiter, header } = (declared ? [declared] : SEPARATORS).map((separator) => layoutWith(text, separator))
    .reduce((best, layout) => layout.fit > best.fit ? layout : best);
  // After a stray quote nobody can tell where the cells end.
  const stray = strayQuote(text, delimiter);
  if (stray >= 0) return readUnparsed(source, `line ${lineAt(hint.length + stray)} has a misplaced quotation mark`);
  for (const [{ length }] of text.length > LONGEST_LINE ? text.matchAll(/[^\n]+/g) : []) {
    if (length > LONGEST_LINE) return readUnparsed(source, `a line has over ${LONGEST_LINE} characters`);
  }

  const builder = new DocumentBuilder("csv"), { blocks } = builder.document;
  let needs: number[] | undefined, names: string[] = [], previous: string[] = [];
  let count = 0, start = 0, gaps = 0, afterGap = false;
  Papa.parse(text, {
    delimiter,
    newline: "\n",
    // Its fast mode holds every line at once.
    fastMode: false,
    step({ data, meta }) {
      const cells = filledCells(data), last = blocks.at(-1), line = lineAt(hint.length + start);
      const row = cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ");
      start = meta.cursor;
      if (row === "") return void (afterGap = gaps < MOST_GAPS);
      const isTitle = count++ < header || (afterGap && names.length > 1 && cells.length === 1);
      gaps += Number(afterGap);
      if (isTitle) return void builder.add({ kind: "prose", text: row, line });
      if (!needs || (afterGap && opensTable(cells, names, previous))) {
        // The line above the header may be its title or upper half, or give the units.
        const above = last?.kind === "prose" && last.text.length < SLICE_SIZE / 3 ? [blocks.length - 1] : [];
        [needs, names] = [[...above, builder.add({ kind: "row", text: row, line })], cells];
      } else if (previous === names && needs.length < 3 && namesColumnsUnder(cells, names)) {
        [needs, names] = [[...needs, builder.add({ kind: "row", text: row, line })], cells];
      } else if (
        text.length > LARGEST_UNPACKED && last?.needs === needs && last.text.length + row.length < SLICE_SIZE
      ) {
        last.text = [last.text, row].join("\n");
      } else builder.add({ kind: "row", text: row, needs, line });
      [previous, afterGap] = [cells, false];
    },
  });
  return builder.finish();
}

/** Whether the row after a gap names the columns of a new table, rather than going on with the one above. */
function opensTable(cells: string[], names: string[], previous: string[]): boolean {
  if (cells.filter((cell) => FIGURE.test(cell) && !/^(?:19|20)\d\d$/.test(cell)).length > 0) return false;
  const namesFigures = cells.some((cell, at) =>
    /\p{L}/u.test(cell) && previous !== names && FIGURE.test(previous[at] ?? "")
  );
  const isOtherWidth = cells.length !== names.length && cells.length !== previous.length && cells.every(Boolean);
  return namesFigures || isOtherWidth || cells.some((cell, at) => cell !== "" && cell === names[at]);
}

/** Whether a row of words fills the gaps that titles spanning several columns leave in the row above. */
function namesColumnsUnder(cells: string[], above: string[]): boolean {
  const spans = above.some((name, at) => name === "" && at > 0) || above.length < cells.length;
  return spans && cells.slice(1).every((cell) => cell !== "" && !FIGURE.test(cell));
}

/** The offset of the first quoted cell that never closes, or goes on after it does; -1 if there is none. */
function strayQuote(text: string, delimiter: string): number {
  for (let at = text.indexOf('"'); at >= 0; at = text.indexOf('"', at + 1)) {
    if (at > 0 && text[at - 1] !== delimiter && text[at - 1] !== "\n") continue;
    const start = at;
    while ((at = text.indexOf('"', at + 1)) >= 0 && text[at + 1] === '"') at++;
    let next = at + 1;
    while (text[next] === " ") next++;
    if (at < 0 || (next < text.length && text[next] !== delimiter && text[next] !== "\n")) return start;
  }
  return -1;
}

/** How well a separator makes a table of the text, and how many title rows then stand above the first header. */
function layoutWith(text: string, delimiter: string): { delimiter: string; header: number; fit: number } {
  const sample = Papa.parse(text.slice(0, 262_144), { delimiter, newline: "\n", preview: SAMPLE_ROWS }).data;
  const counts = sample.map((row) => filledCells(row).filter(Boolean).length);
  const gap = counts.findIndex((count, at) => count === 0 && counts[at - 1] > 1 && counts[at - 2] > 1);
  const all = sample.filter((_, at) => counts[at] > 0),
    rows = sample.filter((_, at) => counts[at] > 0 && (gap < 0 || at < gap));
  const withWidth = (width: number, among = rows) => among.filter((row) => row.length === width).length;
  const widths = rows.map((row) => row.length).filter((width) => width > 1);
  const width = widths.reduce((best, next) => withWidth(next) >= withWidth(best) ? next : best, widths[0] ?? 1);
  // A spreadsheet pads its title rows with empty cells.
  const filled = counts.filter(Boolean).slice(0, rows.length), fullest = Math.max(...filled);
  const isHeader = (row: string[], at: number) =>
    row.length >= width - Number(width > 3) && !row[0].startsWith("# ") && filled[at] > fullest / 2;
  const header = rows.slice(0, 12).findIndex(isHeader);
  const agreeing = Math.max(0, ...all.map(({ length }) => length > 1 ? withWidth(length, all) + 1 - 1 / length : 0));
  return { delimiter, header: Math.max(header, 0), fit: agreeing };
}

/** A row's cells, trimmed, up to its last that has text. */
function filledCells(row: string[]): string[] {
  const cells = row.map((cell) => cell.trim());
  return cells.slice(0, cells.findLastIndex(Boolean) + 1);
}
