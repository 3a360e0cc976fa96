import { type Cell, drawnRows, isTableRow, withEmptyCells } from "./cells.ts";
import { byBaseline, extent, joinWrapped, type Piece, type Run } from "./runs.ts";

/** A line of text or of code, or a table's row with its wrapped cells joined. */
export interface Line extends Piece {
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
  const rows = drawnRows(runs.toSorted((a, b) => a.order - b.order)).map((cells) => {
    const { y, size } = cells.map(([first]) => first).reduce((top, run) => run.y < top.y ? run : top);
    return { cells, y, size, left: cells[0][0].left };
  });
  const levels = byBaseline(rows).map((level) =>
    level.flatMap(({ cells }) => cells).sort((a, b) => a[0].left - b[0].left)
  );
  const isRow = levels.map((cells, at) => isTableRow(cells, [levels[at - 1], levels[at + 1]]));
  let fullest: Cell[] = [];
  return levels.map((cells, at) => {
    if (!isRow[at]) return toLine(cells, undefined, column);
    if (!isRow[at - 1]) {
      fullest = cells;
      for (let next = at; isRow[next]; next++) if (levels[next].length > fullest.length) fullest = levels[next];
    }
    return toLine(cells, fullest, column);
  });
}

/** `fullest` is the row of the same table that has the most cells; absent outside a table. */
function toLine(cells: Cell[], fullest: Cell[] | undefined, column: Line["column"]): Line {
  const runs = cells.flat(), { left, right } = extent(runs);
  const { size, font, pitch } = runs.reduce((longest, run) => run.text.length > longest.text.length ? run : longest);
  const line = { left, right, y: runs[0].y, size, font, column };
  if (pitch && runs.length === cells.length && runs.every((run) => run.pitch)) {
    const text = runs.map((run, at) => (at ? spaces(run.left - runs[at - 1].right, pitch) || " " : "") + run.text).join(
      "",
    );
    return { ...line, kind: "code", text, pitch };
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
