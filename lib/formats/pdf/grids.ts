/** Finds tables that are drawn with both horizontal and vertical rules. */
import type { Box, Glyph } from "./drawing.ts";
import { piecesOf } from "./pieces.ts";
import type { Piece } from "./runs.ts";

export interface Grid extends Box {
  /** For each band between two horizontal rules, the cell in each column. A merged cell is in all its places. */
  bands: Piece[][][];
}

/** A rule: where it lies, and where it starts and ends along its own direction. */
interface Stroke {
  at: number;
  from: number;
  to: number;
}

/** Rules this near each other are one: double rules, and the borders of neighbouring cells. */
const SLACK = 3.5;
/** More make a chart. */
const MOST_STROKES = 400;

/** The ruled tables of a page with their text, and the glyphs that are in none. */
export function findGrids(glyphs: Glyph[], rules: Box[]): { grids: Grid[]; rest: Glyph[] } {
  const isWide = ({ left, top, right, bottom }: Box) => right - left > bottom - top;
  const across = merged(rules.filter(isWide).map((r) => ({ at: (r.top + r.bottom) / 2, from: r.left, to: r.right })));
  const down = merged(
    rules.filter((rule) => !isWide(rule)).map((r) => ({ at: (r.left + r.right) / 2, from: r.top, to: r.bottom })),
  );
  const grids: Grid[] = [];
  if (across.length + down.length > MOST_STROKES) return { grids, rest: glyphs };
  for (const frame of connected(across, down)) {
    const found = fill(frame, glyphs);
    if (!found) continue;
    grids.push(found.grid);
    glyphs = found.rest;
  }
  return { grids, rest: glyphs };
}

function merged(strokes: Stroke[]): Stroke[] {
  let level = -Infinity;
  for (const stroke of strokes.sort((a, b) => a.at - b.at)) {
    stroke.at = level = stroke.at - level < SLACK ? level : stroke.at;
  }
  const whole: Stroke[] = [];
  for (const stroke of strokes.sort((a, b) => a.at - b.at || a.from - b.from)) {
    const last = whole.at(-1);
    if (last?.at === stroke.at && stroke.from - last.to < SLACK) last.to = Math.max(last.to, stroke.to);
    else whole.push(stroke);
  }
  return whole.filter(({ from, to }) => to - from > 2 * SLACK);
}

/** The groups of rules that touch each other, inner ones first. */
function connected(across: Stroke[], down: Stroke[]): [Stroke[], Stroke[]][] {
  const reaches = (stroke: Stroke, at: number) => at > stroke.from - SLACK && at < stroke.to + SLACK;
  const frames: [Stroke[], Stroke[]][] = [], unused = [new Set(across), new Set(down)];
  for (const seed of unused[1]) {
    unused[1].delete(seed);
    const frame: [Stroke[], Stroke[]] = [[], [seed]], waiting: [Stroke, number][] = [[seed, 0]];
    for (const [stroke, side] of waiting) {
      for (const other of unused[side]) {
        if (!reaches(stroke, other.at) || !reaches(other, stroke.at)) continue;
        unused[side].delete(other);
        frame[side].push(other);
        waiting.push([other, 1 - side]);
      }
    }
    frames.push(frame);
  }
  const height = ([, strokes]: Stroke[][]) => Math.max(...strokes.map(({ from, to }) => to - from));
  return frames.sort((a, b) => height(a) - height(b));
}

/** Where the rules lie, and the ends of those that cross them, which bound a table that has no outer frame. */
function boundaries(strokes: Stroke[], crossing: Stroke[]): number[] {
  const places = [...new Set(strokes.map(({ at }) => at))].sort((a, b) => a - b);
  const first = Math.min(...crossing.map(({ from }) => from)), last = Math.max(...crossing.map(({ to }) => to));
  return [
    ...places[0] - first > 2 * SLACK ? [first] : [],
    ...places,
    ...last - places.at(-1)! > 2 * SLACK ? [last] : [],
  ];
}

/** Undefined if the rules are a box or a diagram rather than a table. */
function fill([across, down]: [Stroke[], Stroke[]], glyphs: Glyph[]): { grid: Grid; rest: Glyph[] } | undefined {
  const xs = boundaries(down, across), ys = boundaries(across, down);
  if (xs.length < 3 || ys.length < 3 || xs.length * ys.length > 5000) return undefined;
  const isRuled = (strokes: Stroke[], place: number, along: number) =>
    strokes.some(({ at, from, to }) => at === place && from < along && along < to);
  const bands: Glyph[][][] = [];
  for (const [row, top] of ys.slice(0, -1).entries()) {
    const band: Glyph[][] = [];
    for (const [column, left] of xs.slice(0, -1).entries()) {
      const beside = isRuled(down, left, (top + ys[row + 1]) / 2) ? undefined : band[column - 1];
      const above = isRuled(across, top, (left + xs[column + 1]) / 2) ? undefined : bands[row - 1]?.[column];
      if (beside && above && beside !== above) return undefined;
      band.push(beside ?? above ?? []);
    }
    bands.push(band);
  }
  const rest = glyphs.filter((glyph) => {
    const x = (glyph.left + glyph.right) / 2, y = glyph.y - glyph.size * 0.3;
    return !bands[ys.findIndex((edge) => edge > y) - 1]?.[xs.findIndex((edge) => edge > x) - 1]?.push(glyph);
  });
  const cells = new Map(
    [...new Set(bands.flat())].map((cell) => [cell, piecesOf(cell.map((glyph) => ({ ...glyph })))]),
  );
  const filled = (band: Glyph[][]) => new Set(band.filter(({ length }) => length > 0)).size;
  const isTable = bands.filter((band) => filled(band) > 1).length >= Math.max(2, bands.length / 3) &&
    [...cells.keys()].every(({ length }) => length < 1500);
  if (!isTable) return undefined;
  // A rule that sticks out, or is drawn twice, marks off a column that no cell starts in.
  const isColumn = (_: unknown, at: number) => bands.some((band) => band[at] !== band[at - 1] && band[at].length > 0);
  const box = { left: xs[0], top: ys[0], right: xs.at(-1)!, bottom: ys.at(-1)! };
  return { grid: { ...box, bands: bands.map((band) => band.filter(isColumn).map((cell) => cells.get(cell)!)) }, rest };
}
