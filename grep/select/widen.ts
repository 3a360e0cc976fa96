import type { Declaration } from "../parse/declarations.ts";
import type { LineRange } from "../parse/outline.ts";
import { excerpt, sizeOf } from "./excerpt.ts";

/** A longer comment is a manual, and a longer class header holds one; only their beginnings are shown. */
const MAX_COMMENT_LINES = 30;
const COMMENT_OPENING_LINES = 12;
const MAX_HEADER_LINES = 8;
/** Blocks this close are joined: the lines between cost less than a second heading. */
const MAX_BRIDGE = { lines: 3, size: 150 };

/** The lines to show for a declaration: itself, its comment and its class's header, in about `maxSize` characters. */
export function widen(lines: string[], declaration: Declaration, terms: Set<string>, maxSize: number): LineRange[] {
  const { start, commentStart, header, name } = declaration;
  const isManual = start - commentStart > MAX_COMMENT_LINES;
  const comment = { start: commentStart, end: isManual ? commentStart + COMMENT_OPENING_LINES - 1 : start - 1 };
  const context: LineRange[] = [];
  let room = maxSize;
  for (const range of [header && headerOpening(lines, header, name), comment]) {
    if (!range || range.start > range.end || sizeOf(lines, range) > room / 2) continue;
    context.push(range);
    room -= sizeOf(lines, range);
  }
  const own = excerpt(lines, declaration, terms, room);
  return own.length ? [...context, ...own] : [];
}

/** Ranges in line order, joined where they overlap or nearly touch. */
export function joinRanges(lines: string[], ranges: LineRange[]): LineRange[] {
  const joined: LineRange[] = [];
  for (const { start, end } of ranges.toSorted((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    const isNear = last && start - last.end - 1 <= MAX_BRIDGE.lines &&
      sizeOf(lines, { start: last.end + 1, end: start - 1 }) <= MAX_BRIDGE.size;
    if (isNear) last.end = Math.max(last.end, end);
    else joined.push({ start, end });
  }
  return joined;
}

/** A short header whole; of a long one, the line that names the class and its decorators. */
function headerOpening(lines: string[], { start, end }: LineRange, member: string): LineRange {
  if (end - start < MAX_HEADER_LINES) return { start, end };
  const owner = member.split(".").at(-2) ?? member;
  const naming = start + Math.max(0, lines.slice(start - 1, end).findIndex((line) => line.includes(owner)));
  return { start: Math.max(start, naming - MAX_HEADER_LINES + 1), end: naming };
}
