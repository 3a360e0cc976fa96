import type { Grid } from "./grids.ts";
import { joinWrapped } from "./line_breaks.ts";
import { byBaseline, joinRuns, type Piece, type Run } from "./runs.ts";

/** A merged cell is repeated in each of its places, unless it is longer than this. */
const LONGEST_REPEATED = 60;
const NUMBER = /^[^\p{L}]*\d[^\p{L}]*$/u;

/** The rows of a ruled table, each as one run that is as wide as the table. */
export function rowsOf({ bands, left, right }: Grid, pitches: Map<string, number>): Run[] {
  const lines = new Map([...new Set(bands.flat())].map((cell) => [cell, linesIn(cell, pitches)]));
  const seen = new Set<Run[]>(), rows: Run[] = [];
  // Titles that span columns have the columns' own names under them.
  const headerBands = bands.length > 2 && new Set(bands[0]).size < bands[0].length ? 2 : 1;
  for (const [at, band] of bands.entries()) {
    const cells = band.map((cell) => lines.get(cell)!), own = [...new Set(cells)].filter((cell) => !seen.has(cell));
    const isNew = cells.map((cell) => !seen.has(cell) && Boolean(seen.add(cell)));
    if (own.every(({ length }) => length === 0)) continue;
    const isTall = (column: number) => !isNew[column] || bands[at + 1]?.[column] === band[column];
    const starts = at === 0
      ? []
      : rowStarts(cells.filter((cell, column) => cell.length > 0 && !isTall(column)), bands.length);
    for (let row = 0; row <= starts.length; row++) {
      const isIn = ({ y, size }: Run) =>
        y + size / 2 > (starts[row - 1] ?? -Infinity) && y + size / 2 <= (starts[row] ?? Infinity);
      const parts = cells.map((cell, column) => isTall(column) ? cell : cell.filter(isIn));
      const texts = parts.map((part, column) => {
        const text = cellText(part);
        return isNew[column] || (text.length <= LONGEST_REPEATED && new Set(cells).size > 1) ? text : "";
      });
      const first = own.flat().filter(isIn).sort((a, b) => a.y - b.y)[0],
        y = Math.max(first.y, (rows.at(-1)?.y ?? 0) + 0.1);
      const text = texts.slice(0, texts.findLastIndex(Boolean) + 1).join(" | ");
      rows.push({ ...first, text, left, right, y, pitch: undefined, row: at < headerBands ? "header" : "body" });
    }
  }
  return rows;
}

function linesIn(cell: Piece[], pitches: Map<string, number>): Run[] {
  return byBaseline(joinRuns(cell, pitches))
    .map((runs) => ({
      ...runs[0],
      text: runs.map(({ text }) => text).join(" "),
      pitch: runs.at(-1)!.pitch && runs[0].pitch,
    }));
}

/** Several lines of code stay lines. */
function cellText(lines: Run[]): string {
  const texts = lines.map(({ text }) => text.replaceAll("|", "\\|"));
  return lines.every(({ pitch }) => pitch) ? texts.join("\n") : texts.reduce(joinWrapped);
}

/** The baselines at which further rows start, where a table has no rule between them. */
function rowStarts(cells: Run[][], bandCount: number): number[] {
  const isLevel = (a: Run, b: Run) => Math.abs(a.y - b.y) < a.size / 2;
  const startsRows = (cell: Run[]) =>
    cell.length > 1 &&
    cell.every((line) => cells.some((other) => other !== cell && other.some((run) => isLevel(line, run))));
  // Numbers do not wrap. Nor is a table likely to have one row, or to wrap every cell after each word.
  const guide =
    cells.find((cell) =>
      startsRows(cell) && cell.every(({ text }) => NUMBER.test(text)) && cell.length >= cells[0].length
    ) ??
      cells.slice(0, 1).find((cell) =>
        startsRows(cell) && (bandCount === 2 || cell.length > 2 && cell.every(({ text }) => /^\S*[^\s,-]$/.test(text)))
      );
  return guide?.slice(1).map(({ y }) => y) ?? [];
}
