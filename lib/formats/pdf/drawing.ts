/** What a page draws. Distances are in points from its top left corner. */

export type Matrix = [number, number, number, number, number, number];

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Font {
  name: string;
  /** From the units of its glyph widths to ems. */
  unit: number;
  /** The height of its glyphs in ems, which is not 1 in some bitmap fonts. */
  height: number;
  isBitmap?: boolean;
  vertical?: boolean;
  declaredMonospaced?: boolean;
  /** The width of a character in ems, if the pages so far show it to be monospaced. */
  pitch?: number;
}

/** One character, or a ligature. `left`, `right` and `y` are measured as if its direction were left to right. */
export interface Glyph {
  text: string;
  left: number;
  right: number;
  /** The baseline. */
  y: number;
  size: number;
  font: Font;
  /** A space was drawn before it. */
  spaced: boolean;
  hidden?: boolean;
  struck?: boolean;
  link?: string;
}

/** The glyphs of one text operator. */
export interface Inscription {
  glyphs: Glyph[];
  /** Its direction, in quarter turns clockwise. */
  turns: number;
  /** Encloses the middles of its glyphs. */
  box: Box;
  /** `#rrggbb`; empty if it is not one plain colour. */
  colour: string;
  transparent: boolean;
  /** It is off the page, clipped away, or in a layer that is switched off. */
  offstage: boolean;
  /** How many areas were painted before it. */
  areasBelow: number;
}

export interface Area extends Box {
  /** `#rrggbb` for an opaque rectangle; empty for an image, a gradient or another shape. */
  colour: string;
}

export interface Drawing {
  width: number;
  height: number;
  inscriptions: Inscription[];
  areas: Area[];
  /** Thin horizontal and vertical lines. */
  rules: Box[];
}

/** A page with more areas or rules than this is a map or a plot, and the rest are not kept. */
export const MOST_SHAPES = 10_000;

/** The matrix that applies `inner`, then `outer`. */
export function multiplied(outer: Matrix, inner: ArrayLike<number>): Matrix {
  const a = outer[0], b = outer[1], c = outer[2], d = outer[3], e = outer[4], f = outer[5];
  return [
    a * inner[0] + c * inner[1],
    b * inner[0] + d * inner[1],
    a * inner[2] + c * inner[3],
    b * inner[2] + d * inner[3],
    a * inner[4] + c * inner[5] + e,
    b * inner[4] + d * inner[5] + f,
  ];
}

/** The box around a rectangle, given as two corners, once it is transformed. */
export function boxOf([a, b, c, d, e, f]: Matrix, corners: ArrayLike<number>): Box {
  const x = (corners[0] + corners[2]) / 2, y = (corners[1] + corners[3]) / 2;
  const width = corners[2] - x, height = corners[3] - y, middleX = a * x + c * y + e, middleY = b * x + d * y + f;
  const reachX = Math.abs(a * width) + Math.abs(c * height), reachY = Math.abs(b * width) + Math.abs(d * height);
  return { left: middleX - reachX, top: middleY - reachY, right: middleX + reachX, bottom: middleY + reachY };
}

export function intersection(a: Box, b: Box): Box {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

export function overlaps(a: Box, b: Box): boolean {
  return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom &&
    a.left <= a.right && a.top <= a.bottom;
}

export function encloses(outer: Box, inner: Box): boolean {
  return outer.left <= inner.left && inner.right <= outer.right && outer.top <= inner.top &&
    inner.bottom <= outer.bottom;
}

/** The matrix that turns a page back by some quarter turns, so that text in that direction runs left to right. */
export function upright(turns: number, { width, height }: Pick<Drawing, "width" | "height">): Matrix {
  if (turns % 2 === 0) return turns === 0 ? [1, 0, 0, 1, 0, 0] : [-1, 0, 0, -1, width, height];
  return turns === 1 ? [0, -1, 1, 0, 0, width] : [0, 1, -1, 0, height, 0];
}
