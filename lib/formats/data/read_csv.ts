// @ts-types="./papaparse.d.ts"
import Papa from "papaparse";
import type { Document } from "../document.ts";
import { DocumentBuilder } from "../builder.ts";
import { SLICE_SIZE } from "../slices.ts";
import { readUnparsed } from "../text/read_plain.ts";

const SEPARATORS = ["\t", ";", "|", ","];
/** The first rows, from which the separator and the header are told. */
const SAMPLE_ROWS = 60;
/** In a file of more characters than this, neighbouring rows share a block. */
const LARGEST_UNPACKED = 500_000;

/** Reads CSV with any separator. Each row needs the header row. */
export function readCsv(source: string): Document {
  const [hint = "", declared] = /^"?sep=(.)"?\n/i.exec(source) ?? [];
  const text = source.slice(hint.length);
  const { delimiter, header } = (declared ? [declared] : SEPARATORS).map((separator) => layoutWith(text, separator))
    .reduce((best, layout) => layout.fit > best.fit ? layout : best);

  const builder = new DocumentBuilder("csv"), { blocks } = builder.document;
  let needs: number[] | undefined, count = 0, misquoted = false;
  Papa.parse(text, {
    delimiter,
    newline: "\n",
    // Its fast mode holds every line at once.
    fastMode: false,
    step({ data, errors }, parser) {
      if (errors.length > 0) {
        misquoted = true;
        return parser.abort();
      }
      const row = rowText(data), last = blocks.at(-1);
      if (row === "") return;
      if (count++ < header) builder.add({ kind: "prose", text: row });
      else if (!needs) {
        // The line above the header may be its upper half, or give the units.
        const above = last && last.text.length < SLICE_SIZE / 3 ? [blocks.length - 1] : [];
        needs = [...above, builder.add({ kind: "row", text: row })];
      } else if (text.length > LARGEST_UNPACKED && last?.needs && last.text.length + row.length < SLICE_SIZE) {
        last.text = [last.text, row].join("\n");
      } else builder.add({ kind: "row", text: row, needs });
    },
  });
  // After a stray quote nobody can tell where the cells end.
  return misquoted ? readUnparsed(text, `row ${count + 1} has a misplaced quotation mark`) : builder.finish();
}

/** How well a separator makes a table of the text, and how many title rows then stand above the header. */
function layoutWith(text: string, delimiter: string): { delimiter: string; header: number; fit: number } {
  const sample = { delimiter, newline: "\n", skipEmptyLines: "greedy", preview: SAMPLE_ROWS };
  const rows = Papa.parse(text.slice(0, 262_144), sample).data;
  const withWidth = (width: number) => rows.filter((row) => row.length === width).length;
  const widths = rows.map((row) => row.length).filter((width) => width > 1);
  const width = widths.reduce((best, next) => withWidth(next) >= withWidth(best) ? next : best, widths[0] ?? 1);
  // A spreadsheet pads its title rows with empty cells.
  const filled = rows.map((row) => row.filter((cell) => cell.trim() !== "").length);
  const fullest = Math.max(...filled);
  const isHeader = (row: string[], at: number) =>
    row.length >= width - Number(width > 3) && !row[0].startsWith("# ") &&
    filled[at] > fullest / 2;
  const header = rows.slice(0, 12).findIndex(isHeader);
  return { delimiter, header: Math.max(header, 0), fit: width > 1 ? withWidth(width) + 1 - 1 / width : 0 };
}

function rowText(cells: string[]): string {
  const shown = cells.map((cell) => cell.trim().replaceAll("|", "\\|"));
  return shown.slice(0, shown.findLastIndex(Boolean) + 1).join(" | ");
}
