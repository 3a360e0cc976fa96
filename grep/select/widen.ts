import type { LineRange } from "../parse/outline.ts";
import { isNamed, namingLine, type RankedDeclaration, type RankedFile } from "../rank/ranked.ts";
import { excerpt, sizeOf } from "./excerpt.ts";

/** A longer comment is a manual, and is left out. */
const MAX_COMMENT_LINES = 12;
const MAX_OWNER_LINE = 160;
/** Blocks this close are joined: the lines between cost less than a second heading. */
const MAX_BRIDGE = { lines: 3, size: 100 };

/** Sizes in characters: up to which a declaration is shown whole, and of the excerpt of a longer one. */
export interface BlockSizes {
  whole: number;
  excerpt: number;
}

/** The lines to show for a declaration: all of it with its comment or, if it is long, its name and its best stretch. */
export function widen(
  file: RankedFile,
  declaration: RankedDeclaration,
  sizes: BlockSizes,
): LineRange[] {
  const { lines, boilerplate } = file;
  const trimmed = ({ start, end }: LineRange): LineRange => {
    const isIdle = (line: number): boolean => Boolean(boilerplate[line]) || !lines[line - 1].trim();
    while (start < end && isIdle(start)) start++;
    while (start < end && isIdle(end)) end--;
    return { start, end };
  };
  const own = trimmed(declaration), { start, commentStart, wholeEnd } = declaration;
  const top = start - commentStart > MAX_COMMENT_LINES ? start : commentStart;
  const whole = [{ start: top, end: wholeEnd }, { start: top, end: own.end }, own].map(trimmed)
    .find((range) => sizeOf(lines, range) <= (isNamed(declaration) ? sizes.whole : sizes.excerpt));
  if (whole) return [whole];

  const worth = new Map(file.matches?.map(({ line, score }) => [line, score]));
  const naming = namingLine(lines, declaration);
  if (isNamed(declaration)) worth.delete(naming);
  const best = excerpt(lines, own, worth, sizes.excerpt);
  if (!best) return [];
  const opening = { start: naming, end: naming };
  return isNamed(declaration) && sizeOf(lines, opening) <= sizes.excerpt / 3
    ? [opening, trimmed(best)]
    : [trimmed(best)];
}

/** The line that names the class or function around a unit, unless the file is named after it. */
export function ownerLine(lines: string[], { header, name, kind, path }: RankedDeclaration): LineRange[] {
  const owner = name.split(".").at(kind === "code" ? -1 : -2);
  if (!header || !owner || path.includes(`${owner}.`)) return [];
  const line = namingLine(lines, { ...header, name: owner });
  return lines[line - 1].length <= MAX_OWNER_LINE ? [{ start: line, end: line }] : [];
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
