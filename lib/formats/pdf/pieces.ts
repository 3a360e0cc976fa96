import type { Glyph } from "./drawing.ts";
import { inReadingOrder, RIGHT_TO_LEFT } from "./right_to_left.ts";
import { byBaseline, isWide, type Piece } from "./runs.ts";

/** Gaps in ems: a word space is wider than the first, and one that is wider than the second ends a piece. */
const [NARROWEST_SPACE, WIDEST_SPACE] = [0.102, 0.6];
/** In a file that draws its spaces, a gap this wide without one may part two cells. */
const NARROWEST_CELL_GAP = 0.3;

type Marked = Pick<Glyph, "text" | "struck" | "link" | "hidden">;
const SPACE: Marked = { text: " " };

/** Joins glyphs, in the order of drawing, into pieces. */
export function piecesOf(glyphs: Glyph[]): Piece[] {
  const drawsSpaces = glyphs.reduce((sum, { spaced }) => sum + Number(spaced), 0) > glyphs.length / 25;
  const groups: Glyph[][] = [];
  for (const stretch of stretchesOf(glyphs)) {
    const tracking = stretch[0].font.pitch ? undefined : letterSpacing(stretch, drawsSpaces);
    stretch.forEach((glyph, at) => {
      const gap = at === 0 ? Infinity : gapBefore(stretch, at) - (tracking?.[at] ?? 0);
      const endsPiece = gap > (drawsSpaces && !glyph.spaced ? NARROWEST_CELL_GAP : WIDEST_SPACE);
      if (endsPiece) return groups.push([glyph]);
      const narrowest = glyph.spaced ? 0.03 : glyph.font.pitch ? glyph.font.pitch * 0.4 : NARROWEST_SPACE;
      glyph.spaced = gap > narrowest && (glyph.spaced || !isWide(stretch[at - 1].text, glyph.text));
      groups.at(-1)!.push(glyph);
    });
  }
  const rightToLeft = glyphs.reduce((sum, { text }) => sum + Number(text > "\u058f" && RIGHT_TO_LEFT.test(text)), 0);
  const pieces = groups.map((group) => toPiece(group, withSpaces(group), drawsSpaces && !group[0].spaced));
  return rightToLeft === 0 ? pieces : withRightToLeftLines(pieces, groups, rightToLeft > glyphs.length / 2);
}

/** Glyphs that follow each other on one baseline, in one font. */
function stretchesOf(glyphs: Glyph[]): Glyph[][] {
  const stretches: Glyph[][] = [];
  let last: Glyph | undefined;
  for (const glyph of glyphs) {
    const { font, size, y, left } = glyph;
    const follows = last?.font === font && Math.abs(last.size - size) < size / 20 && Math.abs(last.y - y) < size / 6 &&
      left > last.right - size / 4 && left < last.right + size * 1.6;
    if (follows) stretches.at(-1)!.push(glyph);
    else stretches.push([glyph]);
    last = glyph;
  }
  return stretches;
}

/** In ems. */
function gapBefore(glyphs: Glyph[], at: number): number {
  return (glyphs[at].left - glyphs[at - 1].right) / glyphs[at].size;
}

/** For each glyph of s p a c e d words, how much of the gap before it is only the spacing of letters. */
function letterSpacing(glyphs: Glyph[], drawsSpaces: boolean): number[] | undefined {
  let tracking: number[] | undefined;
  for (let start = 1, end = 1; start < glyphs.length; start = ++end) {
    while (end < glyphs.length && gapBefore(glyphs, end) > 0.04) end++;
    if (end - start < 3) continue;
    const loose = glyphs.slice(start, end), gaps = loose.map((_, at) => gapBefore(glyphs, start + at));
    const inner = gaps.filter((_, at) => !loose[at].spaced).sort((a, b) => a - b), usual = inner[inner.length >> 1];
    if (inner.length < 3 || usual > 0.5 || !/\p{L}{3}/u.test(loose.map(({ text }) => text).join(""))) continue;
    // Where no spaces are drawn, `A B C D` is told from a word by the wider gaps around that.
    const isWider = (gap: number) => gap > usual * 1.3 + 0.06;
    const isSetOff = gaps.some(isWider) && (start === 1 || isWider(gaps[0])) &&
      (end === glyphs.length || isWider(gaps.at(-1)!));
    if (!drawsSpaces && usual > 0.22 && !isSetOff) continue;
    tracking ??= [];
    gaps.forEach((gap, at) =>
      tracking![start + at] = loose[at].spaced || isWider(gap) ? Math.min(Math.max(gap - 0.3, 0), usual * 2) : gap
    );
  }
  return tracking;
}

function withSpaces(glyphs: Glyph[]): Marked[] {
  const marked: Marked[] = [];
  for (const glyph of glyphs) {
    if (glyph.spaced && marked.length > 0) marked.push(SPACE);
    marked.push(glyph);
  }
  return marked;
}

function toPiece(glyphs: Glyph[], marked: Marked[], abuts: boolean): Piece {
  const [{ left, y, size, font }] = glyphs;
  return { text: textOf(marked), left, right: glyphs.at(-1)!.right, y, size, font: font.name, abuts };
}

/** The text, with hidden, struck-out and linked glyphs marked. */
function textOf(glyphs: Marked[]): string {
  let text = "";
  for (let at = 0; at < glyphs.length;) {
    const { struck, link, hidden } = glyphs[at];
    const isAlike = (glyph?: Marked) =>
      glyph && glyph.struck === struck && glyph.link === link && glyph.hidden === hidden;
    let part = glyphs[at++].text;
    while (part !== " " && isAlike(glyphs[glyphs[at] === SPACE ? at + 1 : at])) part += glyphs[at++].text;
    if (link) part = `[${part}](${link})`;
    text += hidden ? `[hidden: ${part}]` : struck ? `~~${part}~~` : part;
  }
  return text;
}

/** Makes one piece, in reading order, of each part of a line that has Arabic or Hebrew in it. */
function withRightToLeftLines(pieces: Piece[], groups: Glyph[][], pageIsRightToLeft: boolean): Piece[] {
  const result: (Piece | undefined)[] = [...pieces];
  for (const line of byBaseline(pieces.map((piece, at) => ({ ...piece, at })))) {
    for (let start = 0, end = 1; start < line.length; start = end++) {
      let { right } = line[start];
      for (; line[end] && line[end].left - right < line[end].size * 0.95; end++) {
        right = Math.max(right, line[end].right);
      }
      const part = line.slice(start, end);
      if (!part.some(({ text }) => RIGHT_TO_LEFT.test(text))) continue;
      const glyphs = part.flatMap(({ at }) => groups[at]).sort((a, b) => a.left + a.right - b.left - b.right);
      glyphs.forEach((glyph, at) => glyph.spaced = at > 0 && gapBefore(glyphs, at) > (glyph.spaced ? 0.05 : 0.15));
      for (const { at } of part) result[at] = undefined;
      result[part[0].at] = toPiece(glyphs, inReadingOrder(withSpaces(glyphs), pageIsRightToLeft), false);
    }
  }
  return result.filter((piece) => piece !== undefined);
}
