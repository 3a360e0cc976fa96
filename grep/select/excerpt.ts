import { termsOf } from "../../lib/text/terms.ts";
import type { LineRange } from "../parse/outline.ts";

/** The lines that name a declaration and its arguments. */
const OPENING_LINES = 4;
/** A line's number and line feed. */
const LINE_OVERHEAD = 6;

/** About how many characters these lines take in a packet. */
export function sizeOf(lines: string[], { start, end }: LineRange): number {
  let size = 0;
  for (let line = start; line <= end; line++) size += lines[line - 1].length + LINE_OVERHEAD;
  return size;
}

/**
 * A range whole if it fits `maxSize`. Otherwise its opening lines, and the stretch that has most of the question's
 * terms, the rarer here the better. Lines are never cut, so the result is empty if each one is too long.
 */
export function excerpt(lines: string[], range: LineRange, terms: Set<string>, maxSize: number): LineRange[] {
  const { start, end } = range;
  if (sizeOf(lines, range) <= maxSize) return [{ start, end }];
  const opening = { start, end: Math.min(end, start + OPENING_LINES - 1) };
  while (sizeOf(lines, opening) > maxSize / 3) opening.end--;
  const room = maxSize - sizeOf(lines, opening);

  const termsByLine = lines.slice(opening.end, end)
    .map((line) => line.length > room ? [] : [...new Set(termsOf(line))].filter((term) => terms.has(term)));
  const counts = new Map<string, number>();
  for (const term of termsByLine.flat()) counts.set(term, (counts.get(term) ?? 0) + 1);
  const worth = termsByLine.map((own) => own.reduce((sum, term) => sum + 1 / counts.get(term)!, 0) * own.length);

  // Of stretches that are equally good, the middle one has the match away from its edges.
  let best: LineRange[] = [];
  let bestWorth = -1;
  for (let first = 0, last = 0, size = 0, sum = 0; last < worth.length; last++) {
    size += lines[opening.end + last].length + LINE_OVERHEAD;
    sum += worth[last];
    for (; size > room; first++) {
      size -= lines[opening.end + first].length + LINE_OVERHEAD;
      sum -= worth[first];
    }
    if (first > last || sum < bestWorth - 1e-9) continue;
    const stretch = { start: opening.end + first + 1, end: opening.end + last + 1 };
    if (sum > bestWorth + 1e-9 || best.at(-1)?.start === stretch.start) best = [];
    best.push(stretch);
    bestWorth = sum;
  }
  const chosen = best[bestWorth > 1e-9 ? best.length >> 1 : 0];
  return [opening, chosen].filter((part) => part && part.start <= part.end);
}
