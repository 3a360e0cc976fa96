import {
  type Box,
  boxOf,
  type Drawing,
  type Glyph,
  type Inscription,
  type Matrix,
  multiplied,
  upright,
} from "./drawing.ts";
import { GlyphIndex } from "./glyph_index.ts";
import { findGrids, type Grid } from "./grids.ts";
import {
  fitLinks,
  markFractions,
  strikeOut,
  withAccentsJoined,
  withoutOverprints,
  withUnderscores,
} from "./overlays.ts";
import { piecesOf } from "./pieces.ts";
import type { Pitches } from "./pitches.ts";
import { commonest, type Piece } from "./runs.ts";
import { readableInscriptions } from "./visibility.ts";

export interface PageText {
  /** The text in the page's main direction, which is taken as left to right, but for that of ruled tables. */
  pieces: Piece[];
  grids: Grid[];
  /** Text in each other direction: stamps, axis labels, turned tables. */
  turned: Piece[][];
  /** Text that is covered, clipped away or off the page, in each direction. */
  hidden: Piece[][];
  height: number;
  /** Some text was left out because nobody can read it. */
  unreadable?: boolean;
  /** It draws too much for its shapes and colours to be followed. */
  crowded?: boolean;
  damaged?: boolean;
}

/** What an annotation does to the text in a rectangle, which is given in the file's coordinates. */
export interface Annotation extends Pick<Glyph, "link" | "struck"> {
  rectangle: ArrayLike<number>;
  /** What was typed into a form, or onto the page. */
  typed?: string;
}

/** The text of a drawn page. `view` leads from the file's coordinates to the drawing's. */
export function pageText(drawing: Drawing, annotations: Annotation[], view: Matrix, pitches: Pitches): PageText {
  const readable = readableInscriptions(drawing), directions: Glyph[][] = [[], [], [], []];
  if (readable.length < drawing.inscriptions.length) closeGaps(drawing.inscriptions, new Set(readable));
  for (const { glyphs, turns } of readable) for (const glyph of glyphs) directions[turns].push(glyph);
  const main = commonest(directions.map(({ length }, turns) => [turns, length]))!;
  const page: PageText = {
    pieces: [],
    grids: [],
    turned: [],
    hidden: [],
    height: main % 2 ? drawing.width : drawing.height,
    unreadable: readable.length < drawing.inscriptions.length,
  };
  for (const [turns, drawn] of directions.entries()) {
    if (drawn.length === 0 && turns !== main) continue;
    const turn = upright(turns, drawing), index = new GlyphIndex();
    const rules = drawing.rules.map(({ left, top, right, bottom }) => boxOf(turn, [left, top, right, bottom]));
    const all = withoutOverprints(withAccentsJoined(drawn), index);
    pitches.measure(all);
    strikeOut(index, rules);
    const boxes = annotations.map(({ rectangle }) => boxOf(multiplied(turn, view), rectangle));
    annotations.forEach((annotation, at) => annotate(index, annotation, boxes[at]));
    if (annotations.length > 0) fitLinks(all);
    markFractions(all, index, rules);
    const [glyphs, hidden] = setHiddenAside(withUnderscores(all, index, rules), index);
    if (hidden.length > 0) page.hidden.push(piecesOf(hidden));
    if (turns !== main) page.turned.push(piecesOf(glyphs));
    else {
      const typed = annotations.flatMap(({ typed }, at) => typed ? [typedGlyph(typed, boxes[at])] : []);
      const { grids, rest } = findGrids(glyphs.concat(typed), rules);
      [page.grids, page.pieces] = [grids, piecesOf(rest)];
    }
  }
  return page;
}

function annotate(index: GlyphIndex, { link, struck }: Annotation, { left, top, right, bottom }: Box): void {
  for (const glyph of link || struck ? index.within(left, top, right, bottom + 5) : []) {
    const middle = glyph.y - glyph.size * 0.3;
    if (middle > top && middle < bottom) Object.assign(glyph, link ? { link } : { struck });
  }
}

/** Closes the gaps that unreadable words leave in a line, which would pass for those between cells. */
function closeGaps(inscriptions: Inscription[], readable: Set<Inscription>): void {
  let last: Glyph | undefined, reach = NaN;
  for (const inscription of inscriptions) {
    const { glyphs } = inscription, [{ left, y, size }] = glyphs;
    const follows = last && Math.abs(y - last.y) < 1 && left - reach > -0.5 && left - reach < size;
    if (!readable.has(inscription)) reach = follows ? glyphs.at(-1)!.right : NaN;
    else {
      if (follows && reach > last!.right) last!.right = Math.min(reach, left - size / 4);
      last = glyphs.at(-1)!;
      reach = last.right;
    }
  }
}

function typedGlyph(text: string, { left, right, bottom }: Box): Glyph {
  const font = { name: "", unit: 1, height: 1 };
  return { text, left, right, y: bottom - 3, size: 10, font, spaced: true };
}

/** Hidden words stay in their line if they fill a gap in it. The others would tangle with the visible text. */
function setHiddenAside(glyphs: Glyph[], index: GlyphIndex): [Glyph[], Glyph[]] {
  const kept: Glyph[] = [], aside: Glyph[] = [];
  for (let start = 0, end = 1; start < glyphs.length; start = end++) {
    const first = glyphs[start], { hidden, left, y, size } = first;
    if (!hidden) {
      kept.push(first);
      continue;
    }
    while (glyphs[end]?.hidden && Math.abs(glyphs[end].y - y) < size / 2) end++;
    const { right } = glyphs[end - 1];
    const hasVisible = (reach: number) =>
      index.within(left - reach, y - size / 2, right + reach, y + size / 2).some((glyph) => !glyph.hidden);
    const staysInLine = hasVisible(size * 1.5) && !hasVisible(0);
    for (const glyph of glyphs.slice(start, end)) {
      if (staysInLine) kept.push(glyph);
      else aside.push({ ...glyph, hidden: false });
    }
  }
  return [kept, aside];
}
