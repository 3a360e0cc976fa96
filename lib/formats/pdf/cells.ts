import { byBaseline, CJK, extent, type Run } from "./runs.ts";

/** The runs of a table's cell, from the top down. Outside a table, one run. */
export type Cell = Run[];

/** A gap of this many ems parts two cells; a smaller one may be a stretched space. */
const CELL_GAP = 1.6;
const WIDEST_TABLE = 60;

/** Tables are drawn cell by cell, so the order of drawing tells a cell's next line from the next row. */
export function drawnRows(runs: Run[]): Cell[][] {
  const rows: Cell[][] = [];
  const lineOpeners = new Map(byBaseline(runs).flatMap((line) => line.map((run) => [run, line[0]])));
  // In a table that is drawn column by column, a run's line was opened before the cell that it seems to continue.
  const isOfOtherRow = (run: Run, first: Run) => lineOpeners.get(run)!.order < first.order;
  for (const run of runs) {
    const row = rows.at(-1), cell = row?.at(-1);
    if (!row || !cell) rows.push([[run]]);
    else if (row.length > 1 && continuesLastCell(row, run) && !isOfOtherRow(run, row[0][0])) cell.push(run);
    else if (row.length > 1 && run.left > extent(cell).right && isLevel(cell, run) && !isOfOtherRow(run, row[0][0])) {
      row.push([run]);
    } else {
      const lines = row.length === 1 ? firstCellLines(rows, run) : 0;
      const isCell = lines > 0 && !isOfOtherRow(cell[0], rows.at(-lines)![0][0]);
      rows.push(isCell ? [rows.splice(-lines).map((single) => single[0][0]), [run]] : [[run]]);
    }
  }
  return rows;
}

function continuesLastCell(row: Cell[], run: Run): boolean {
  const cell = row.at(-1)!, isCode = run.pitch && cell[0].pitch && row[0][0].pitch;
  return !isCode && isBelow(cell.at(-1)!, run) && run.left > row.at(-2)![0].right;
}

function isBelow(above: Run, run: Run): boolean {
  const drop = run.y - above.y;
  return drop > run.size * 0.6 && drop < run.size * 1.5 && run.left < above.right && run.right > above.left;
}

function isLevel(cell: Cell, run: Run): boolean {
  return run.y > cell[0].y - run.size * 3 && run.y < cell.at(-1)!.y + run.size * 0.9;
}

/** How many of the last single lines make a first cell, to the left of `run`. */
function firstCellLines(rows: Cell[][], run: Run): number {
  const lines: Run[] = [];
  for (let at = rows.length - 1; at >= 0 && rows[at].length === 1 && lines.length <= 12; at--) {
    const [[line]] = rows[at];
    if (line.right > run.left || line.y < run.y - run.size * 0.9 || (lines[0] && !isBelow(line, lines[0]))) break;
    lines.unshift(line);
  }
  if (lines.length === 0 || lines.length > 12 || !isLevel(lines, run)) return 0;
  // Three or more entries that continue no sentence are the first column of a table that is drawn column by column.
  const wraps = lines.some((line, at) =>
    at > 0 && (CJK.test(line.text) || /^\p{Ll}/u.test(line.text) && lines[at - 1].text.includes(" "))
  );
  return lines.length < 3 || wraps ? lines.length : 0;
}

/** In a table that is drawn line by line, joins each line that only continues the cells above it to their row. */
export function withWrappedRows(levels: Cell[][]): Cell[][] {
  const rows: Cell[][] = [];
  const gapBetween = (upper: Cell[], lower: Cell[]) => lower[0][0].y - Math.max(...upper.map((cell) => cell.at(-1)!.y));
  levels.forEach((cells, at) => {
    const row = rows.at(-1) ?? [], isSmall = row.length > 1 && row.length <= WIDEST_TABLE && cells.length <= row.length;
    const above = isSmall ? cells.map(([run]) => row.filter((cell) => isBelow(cell.at(-1)!, run))) : [];
    if (!isSmall || above.some(({ length }) => length !== 1) || new Set(above.flat()).size < cells.length) {
      return rows.push(cells);
    }
    const flowing = cells.filter(([run], column) =>
      !run.pitch && /^\p{Ll}/u.test(run.text) && /\S \S|[-‐]$/.test(above[column][0].at(-1)!.text)
    );
    // A line that has a first cell is a row of its own, unless rows stand further apart than this.
    const gaps = [
      rows.at(-2)?.[1] && gapBetween(rows.at(-2)!, row),
      levels[at + 1] && gapBetween(cells, levels[at + 1]),
    ];
    const gap = gapBetween(row, cells),
      isClose = gaps.every((other) => !other || other > gap * 1.15) && gaps.some(Boolean);
    const continues = above[0][0] === row[0]
      ? isClose && cells.length > 1 && flowing.length >= cells.length / 2
      : flowing.length === cells.length || (isClose && flowing.length > 0);
    if (continues) cells.forEach((cell, column) => above[column][0].push(...cell));
    else rows.push(cells);
  });
  return rows;
}

/** Cells stand far apart, or start where those of a neighbouring row do. */
export function isTableRow(cells: Cell[], neighbours: (Cell[] | undefined)[]): boolean {
  const starts = neighbours.flatMap((row) => row?.slice(1, WIDEST_TABLE) ?? []).map(([run]) => run.left);
  // A paragraph's last line may end with something set flush right.
  if (starts.length === 0 && cells.length === 2 && /^\p{Ll}.* /u.test(cells[0][0].text)) return false;
  return cells.slice(1).some((cell, at) => {
    const [{ left, size }] = cell;
    return left - extent(cells[at]).right > size * CELL_GAP || starts.some((start) => Math.abs(start - left) < 1);
  });
}

/** An empty cell draws nothing. This puts it back, so that each value stays under its heading. */
export function withEmptyCells(cells: Cell[], fullest: Cell[]): Cell[] {
  if (cells.length >= fullest.length || fullest.length > WIDEST_TABLE) return cells;
  const columns = fullest.map(extent), placed: Cell[] = [];
  for (const cell of cells) {
    const { left, right } = extent(cell);
    const distances = columns.map((column) => Math.max(0, column.left - right, left - column.right));
    while (placed.length < distances.indexOf(Math.min(...distances))) placed.push([]);
    placed.push(cell);
  }
  return placed;
}
