import { withoutLinkTargets } from "../link.ts";
import { type Cell, drawnRows, isTableRow, withEmptyCells, withWrappedRows } from "./cells.ts";
import { joinWrapped } from "./line_breaks.ts";
import { byBaseline, extent, type Piece, type Run } from "./runs.ts";

/** A line of text or of code, or a table's row with its wrapped cells joined. */
export interface Line extends Piece, Pick<Run, "row"> {
  kind: "text" | "code" | "row";
  /** For code, the width of a character. */
  pitch?: number;
  /** It runs in another direction than the page's text. */
  turned?: boolean;
  /** The column that it stands in. */
  column: { left: number; right: number };
}

const WIDEST_INDENT = 200;

/** The lines of a region that is one column wide, from the top down. */
export function linesOf(runs: Run[]): Line[] {
  const column = extent(runs);
  const rows = drawnRows(runs.filter(({ row }) => !row).sort((a, b) => a.order - b.order)).map((cells) => {
    const { y, size } = cells.map(([first]) => first).reduce((top, run) => run.y < top.y ? run : top);
    return { cells, y, size, left: cells[0][0].left };
  });
  const levels = withWrappedRows(
    byBaseline(rows).map((level) => level.flatMap(({ cells }) => cells).sort((a, b) => a[0].left - b[0].left)),
  );
  const pitches = codePitches(levels), isRow: boolean[] = [];
  levels.forEach((cells, at) => {
    const prose = [
      isRow[at - 1] ? undefined : levels[at - 1],
      levels[at + 1]?.length === 1 ? levels[at + 1] : undefined,
    ];
    isRow.push(isTableRow(cells, [levels[at - 1], levels[at + 1]]) && !isJustified(cells, prose));
  });
  let fullest: Cell[] = [];
  const lines = levels.map((cells, at) => {
    if (isRow[at] && !isRow[at - 1]) {
      fullest = cells;
      for (let next = at; isRow[next]; next++) if (levels[next].length > fullest.length) fullest = levels[next];
    }
    return toLine(cells, isRow[at] ? fullest : undefined, pitches[at], column);
  });
  const ruled = runs.filter(({ row }) => row).map((run): Line => ({ ...run, kind: "row", column }));
  return ruled.length > 0 ? [...lines, ...ruled].sort((a, b) => a.y - b.y) : lines;
}

/** For each line of code, the width of a character. In a listing, a line may end in a comment or mark in another font. */
function codePitches(levels: Cell[][]): (number | undefined)[] {
  const isCode = levels.map((cells) => cells.every((cell) => cell.length === 1 && cell[0].pitch));
  return levels.map((cells, at) => {
    const [[{ firstPitch, y, size }]] = cells;
    if (isCode[at] || cells.some(({ length }) => length > 1)) return isCode[at] ? firstPitch : undefined;
    const beside = [at - 1, at + 1].filter((other) =>
      isCode[other] && Math.abs(levels[other][0][0].y - y) < size * 1.7
    );
    const endsInComment = cells.every(([{ pitch, text }]) => pitch || /(?:^|\s)(?:#|\/[/*]|--\s)|^\P{L}$/u.test(text));
    return beside.length >= (endsInComment ? 1 : 2) && (endsInComment || cells.length === 1) ? firstPitch : undefined;
  });
}

/** In a narrow justified column the words stand as far apart as cells, but evenly, and fill the line as prose does. */
function isJustified(cells: Cell[], prose: (Cell[] | undefined)[]): boolean {
  const runs = cells.flat(),
    { left, right } = extent(runs),
    gaps = runs.slice(1).map((run, at) => run.left - runs[at].right);
  if (runs.some(({ text }) => text.includes(" ")) || gaps.some((gap) => Math.abs(gap - gaps[0]) > 0.5)) return false;
  const edges = prose.flatMap((line) => line ? [extent(line.flat())] : []);
  return gaps[0] < (right - left) / 2 &&
    edges.some((edge) => Math.abs(edge.left - left) < 1 && Math.abs(edge.right - right) < 1);
}

/** `fullest` is the row of the same table that has the most cells; absent outside a table. `pitch` is set for code. */
function toLine(cells: Cell[], fullest: Cell[] | undefined, pitch: number | undefined, column: Line["column"]): Line {
  const runs = cells.flat(), { left, right } = extent(runs);
  const { size, font } = runs.reduce((longest, run) => run.text.length > longest.text.length ? run : longest);
  const line = { left, right, y: runs[0].y, size, font, column };
  if (pitch) {
    const texts = runs.map((run, at) => (at ? spaces(run.left - runs[at - 1].right, pitch) || " " : "") + run.text);
    return {
      ...line,
      kind: "code",
      text: texts.join("").replace(/\[[^[\]]*\]\(https?:\S+?\)/g, withoutLinkTargets),
      pitch,
    };
  }
  const textOf = (cell: Cell) => cell.length > 0 ? cell.map(({ text }) => text).reduce(joinWrapped) : "";
  if (!fullest) return { ...line, kind: "text", text: cells.map(textOf).join(" ") };
  const texts = withEmptyCells(cells, fullest).map((cell) => textOf(cell).replaceAll("|", "\\|"));
  return { ...line, kind: "row", text: texts.join(" | ") };
}

/** The spaces that fill a distance in a monospaced font. */
export function spaces(distance: number, pitch: number): string {
  return " ".repeat(Math.max(0, Math.min(WIDEST_INDENT, Math.round(distance / pitch))));
}
