import type { DeclarationKind, LineRange, OutlineNode } from "./outline.ts";

/** One unit of a file. Units come in line order, and every line with a word on it lies in one or in its comment. */
export interface Declaration extends LineRange {
  /** Qualified, as in `Class.method`. Code between declarations has its class's name, or `(top level)`. */
  name: string;
  kind: DeclarationKind;
  /** The first line of the comment that touches it from above; `start` if there is none. */
  commentStart: number;
  /** The last line with its members. For a class or a split function, `end` is only that of the header. */
  wholeEnd: number;
  /** The qualified identifier that it declares. Absent for a title such as `it(adds)`, and for other code. */
  symbol?: string;
  /** For a member, the header of its class. */
  header?: LineRange;
}

/** What the members of a declaration, and the code between them, take from it. */
type Owner = Pick<Declaration, "name" | "symbol" | "header">;

export const TOP_LEVEL = "(top level)";

/** Text that is no declaration is cut at a blank line once it has this many characters, and anywhere at twice that. */
const STRETCH_CHARACTERS = 1500;
const MAX_NAME_CHARACTERS = 120;
const COMMENT = /^\s*(\/\/|\/\*|\*|--|#(?!\s*(include|define|if|else|endif|pragma|undef)|!)|@)/;
const WORD = /[\p{L}\p{N}]/u;
const ONLY_CLOSES = /^(end|#\s*endif.*|[})\];\s]*(\/\/.*)?)$/;

/** Flattens an outline: a class becomes its header and its members, and the lines left over become units too. */
export function unitsOf(outline: OutlineNode[], lines: string[]): Declaration[] {
  const units: Declaration[] = [];
  let next = 1;

  function fillUpTo(end: number, { name, header }: Owner): void {
    for (const range of stretches(lines, next, end)) {
      if (lines.slice(range.start - 1, range.end).every((line) => ONLY_CLOSES.test(line.trim()))) continue;
      units.push({ name, kind: "code", ...range, commentStart: range.start, wholeEnd: range.end, header });
    }
    next = Math.max(next, end + 1);
  }

  function add(node: OutlineNode, owner: Owner): void {
    const wholeEnd = lastFilledLine(lines, node.start, Math.min(node.end, lines.length));
    // Minified code has thousands of declarations on one line; the first stands for them all.
    if (wholeEnd < next) return;
    const start = Math.max(node.start, next);
    if (node.kind === "cell") {
      fillUpTo(start - 1, owner);
      next++;
      return addMembers(node.members ?? [], wholeEnd, { name: node.name });
    }
    const commentStart = commentAbove(lines, start, next);
    fillUpTo(commentStart - 1, owner);
    const own = node.isTitle || node.kind === "section" ? node.symbol : node.name;
    const symbol = own && clipped(owner.symbol ? `${owner.symbol}.${own}` : own);
    const name = own === node.name ? symbol! : clipped(node.name);
    const kind = node.kind === "function" && (owner.header || symbol?.includes(".")) ? "method" : node.kind;
    const members = node.members?.filter((member) => member.start > start) ?? [];
    const end = members.length
      ? lastFilledLine(lines, start, commentAbove(lines, members[0].start, start + 1) - 1)
      : wholeEnd;
    units.push({ name, kind, start, end, commentStart, wholeEnd, symbol, header: owner.header });
    next = end + 1;
    addMembers(members, wholeEnd, { name, symbol: symbol ?? owner.symbol, header: { start, end } });
  }

  function addMembers(members: OutlineNode[], end: number, owner: Owner): void {
    for (const member of members) add(member, owner);
    fillUpTo(end, owner);
  }

  addMembers(outline, lines.length, { name: TOP_LEVEL });
  return units;
}

function clipped(name: string): string {
  return name.replace(/\s+/g, " ").slice(0, MAX_NAME_CHARACTERS);
}

/** A file that no parser reads, or a long section, in pieces that end at blank lines where they can. */
export function stretches(lines: string[], from: number, to: number): LineRange[] {
  const ranges: LineRange[] = [];
  for (let start = from; start <= to; start++) {
    if (!lines[start - 1].trim()) continue;
    let end = start;
    let size = lines[start - 1].length;
    let hasWord = WORD.test(lines[start - 1]);
    while (end < to && size < STRETCH_CHARACTERS * (lines[end].trim() ? 2 : 1)) {
      hasWord ||= WORD.test(lines[end]);
      size += lines[end++].length + 1;
    }
    if (hasWord) ranges.push({ start, end: lastFilledLine(lines, start, end) });
    start = end;
  }
  return ranges;
}

function commentAbove(lines: string[], start: number, floor: number): number {
  // Some styles leave a blank line under a doc comment.
  const isDetached = start - 2 >= floor && !lines[start - 2].trim() && /^\s*\*\/\s*$/.test(lines[start - 3]);
  let first = isDetached ? start - 1 : start;
  while (first > floor) {
    const line = lines[first - 2];
    if (/\*\/\s*$/.test(line) && !line.includes("/*")) {
      let opening = first - 2;
      while (opening >= floor && !lines[opening - 1].includes("/*")) opening--;
      if (opening < floor || !COMMENT.test(lines[opening - 1])) break;
      first = opening;
    } else if (COMMENT.test(line)) first--;
    else break;
  }
  return first < start && lines[first - 1].trim() ? first : start;
}

function lastFilledLine(lines: string[], start: number, end: number): number {
  while (end > start && !lines[end - 1].trim()) end--;
  return end;
}
