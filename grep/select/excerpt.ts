import type { LineRange } from "../parse/outline.ts";

/** A line's number and line feed. */
const LINE_OVERHEAD = 6;
/** The lines around a match that an excerpt shows, if there is room. */
const AROUND = 12;

/** About how many characters these lines take in a packet. */
export function sizeOf(lines: string[], { start, end }: LineRange): number {
  let size = 0;
  for (let line = start; line <= end; line++) size += lines[line - 1].length + LINE_OVERHEAD;
  return size;
}

/**
 * The stretch of a range that fits `maxSize` and is worth most; its start if no line is worth anything. Lines are never
 * cut, so there is none if each is too long.
 */
export function excerpt(
  lines: string[],
  range: LineRange,
  worthByLine: Map<number, number>,
  maxSize: number,
): LineRange | undefined {
  // A match lends worth to its neighbours, which keeps it away from the stretch's edges.
  const worth = new Float64Array(range.end - range.start + 1);
  for (const [line, own] of worthByLine) {
    if (line < range.start || line > range.end) continue;
    for (let near = Math.max(range.start, line - AROUND); near <= Math.min(range.end, line + AROUND); near++) {
      worth[near - range.start] += near === line
        ? own * 4
        : own / (1 + Math.abs(near - line) * (near < line ? 1 : 0.5));
    }
  }
  let best: LineRange | undefined, bestWorth = -1;
  for (let start = range.start, end = start, size = 0, sum = 0; end <= range.end; end++) {
    size += lines[end - 1].length + LINE_OVERHEAD;
    sum += worth[end - range.start];
    for (; size > maxSize; start++) {
      size -= lines[start - 1].length + LINE_OVERHEAD;
      sum -= worth[start - range.start];
    }
    if (start <= end && (sum > bestWorth + 1e-12 || start === best?.start)) [best, bestWorth] = [{ start, end }, sum];
  }
  return best;
}
