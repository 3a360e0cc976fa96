import { RIGHT_TO_LEFT } from "./right_to_left.ts";
import { byBaseline, CJK, extent, type Run } from "./runs.ts";

const DEEPEST_SPLIT = 3;
const CANDIDATE_GUTTERS = 5;
/** From this many lines, text that is drawn one side after the other is columns rather than a table's row. */
const TALL = 9;

/** A stretch of the page: one column wide, or the two sides of a gutter. */
type Band = [Run[]] | [Run[], Run[]];

/** Parts a page into regions that are one column wide, in reading order. `em` is the size of the body text. */
export function splitColumns(runs: Run[], em: number, depth = 0): Run[][] {
  if (runs.length < 4 || depth >= DEEPEST_SPLIT) return [runs];
  let best: Band[] = [], most = 0;
  for (const edge of commonLeftEdges(runs, em)) {
    const bands = bandsAt(runs, edge - em / 4, em);
    const aligned = bands.flatMap(([, right]) => right ?? []).filter(({ left }) => Math.abs(left - edge) < em / 2);
    const weight = aligned.reduce((sum, { text }) => sum + text.length, 0);
    if (weight > most) [best, most] = [bands, weight];
  }
  if (most === 0) return [runs];
  const backwards = runs.filter(({ text }) => RIGHT_TO_LEFT.test(text)).length > runs.length / 2;
  return best.flatMap((band) =>
    (backwards ? band.toReversed() : band).flatMap((side) => splitColumns(side, em, depth + 1))
  );
}

/** Where a second column might start: the edges from which most text runs. */
function commonLeftEdges(runs: Run[], em: number): number[] {
  const margin = extent(runs).left + 6 * em, weights = new Map<number, number>();
  for (const { left, text } of runs) weights.set(Math.floor(left), (weights.get(Math.floor(left)) ?? 0) + text.length);
  const common = [...weights].filter(([edge]) => edge > margin).sort((a, b) => b[1] - a[1]);
  return common.slice(0, CANDIDATE_GUTTERS).map(([edge]) => edge);
}

/** Cuts the page at each line that spans the gutter, such as a title. What lies between two of them may be columns. */
function bandsAt(runs: Run[], gutter: number, em: number): Band[] {
  const bands: Band[] = [];
  const addWhole = (whole: Run[]) => {
    const last = bands.at(-1);
    if (last?.length === 1) whole.forEach((run) => last[0].push(run));
    else bands.push([[...whole]]);
  };
  const sides = (band: Run[]): [Run[], Run[]] => [
    band.filter((run) => run.left < gutter),
    band.filter((run) => run.left >= gutter),
  ];
  let between: Run[] = [];
  const addBetween = () => {
    const strokes = drawnStrokes(between, gutter);
    const isLineByLine = strokes.length > between.length / 2;
    if (isLineByLine && areProse(...sides(between), em)) bands.push(sides(between));
    else {
      for (const group of sideBySide(strokes)) {
        if (areProse(...sides(group), em) || areTall(...sides(group), em)) bands.push(sides(group));
        else addWhole(group);
      }
    }
    between = [];
  };
  // A line that only overruns its column does not span the page.
  const spans = ({ left, right }: Run) => left < gutter && right - gutter > (gutter - left) * 0.2;
  for (const row of byBaseline(runs)) {
    if (row.some(spans)) {
      addBetween();
      addWhole(row);
    } else row.forEach((run) => between.push(run));
  }
  addBetween();
  return bands;
}

/** The stretches that the file draws without changing sides. */
function drawnStrokes(runs: Run[], gutter: number): Run[][] {
  const strokes: Run[][] = [];
  for (const run of runs.toSorted((a, b) => a.order - b.order)) {
    const stroke = strokes.at(-1);
    if (stroke && stroke[0].left < gutter === run.left < gutter) stroke.push(run);
    else strokes.push([run]);
  }
  return strokes;
}

/** Groups the strokes that overlap in height, from the top down. */
function sideBySide(strokes: Run[][]): Run[][] {
  const groups: Run[][] = [];
  let bottom = -Infinity;
  for (const stroke of strokes.map((runs) => runs.sort((a, b) => a.y - b.y)).sort((a, b) => a[0].y - b[0].y)) {
    if (stroke[0].y - stroke[0].size / 2 > bottom) groups.push([]);
    stroke.forEach((run) => groups.at(-1)!.push(run));
    bottom = Math.max(bottom, stroke.at(-1)!.y);
  }
  return groups;
}

/** Both sides are lines of several words and of like width, as a table's cells seldom are. */
function areProse(left: Run[], right: Run[], em: number): boolean {
  const widths = [left, right].map((side) => {
    const lines = side.filter(({ text, pitch }) =>
      !pitch && (text.split(" ", 4).length > 3 || CJK.test(text.charAt(9)))
    );
    if (lines.length < 2 || lines.length < side.length * 0.6) return 0;
    return lines.map((line) => line.right - line.left).sort((a, b) => a - b)[lines.length >> 1];
  });
  return Math.min(...widths) > Math.max(8 * em, Math.max(...widths) * 0.65);
}

function areTall(left: Run[], right: Run[], em: number): boolean {
  if (Math.min(extent(left).width, extent(right).width) < 9 * em) return false;
  return byBaseline(left).length >= TALL && right.length > 0 || byBaseline(right).length >= TALL && left.length >= 3;
}
