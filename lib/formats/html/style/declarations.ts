// @ts-types="./stylis.d.ts"
import { compile, type CssNode } from "stylis";

/** What CSS declarations say, as far as it bears on reading the text. As a class it has one shape, and is fast to read. */
export class Declared {
  display?: string;
  invisible?: boolean;
  whiteSpace?: string;
  monospaced?: boolean;
  /** The font is too small to read. A size relative to the parent's says nothing. */
  tiny?: boolean;
  transparent?: boolean;
  color?: string;
  /** Any value that is not a plain colour counts as a picture. */
  background?: string;
  /** A shadow, stroke or clipped background draws the letters, whatever their colour. */
  outlined?: boolean;
  position?: string;
  /** It is moved far out of the window, or clipped to nothing. */
  offscreen?: boolean;
  noWidth?: boolean;
  noHeight?: boolean;
  clips?: boolean;
  scaledAway?: boolean;
  /** `always` runs by itself, and `maybe` is a state that a script or the reader may change. */
  animated?: "always" | "maybe";
  struck?: boolean;
  verticalAlign?: string;
  unselectable?: boolean;
  /** It floats, or has a margin or padding at its side. */
  spaced?: boolean;
  /** The text of `content`. */
  content?: string;

  /** Takes on what a later or stronger one declares. */
  assign(other: Declared): void {
    for (const key in other) {
      const value = other[key as keyof Declared];
      if (value !== undefined) (this as Record<string, unknown>)[key] = value;
    }
  }
}

export const UNDECLARED: Readonly<Declared> = new Declared();

/** Declarations with their place in the cascade. The heavier win. */
export interface Weighed {
  declared: Declared;
  weight: number;
}

const IMPORTANT = 1e7;

type Reader = (value: string, into: Declared) => unknown;

const isZero = (length: string) => parseFloat(length) === 0;
const isFarOff = (length: string) => parseFloat(length) <= (/r?em|v[wh]/.test(length) ? -99 : -999);
const MONOSPACED = /mono|courier|consolas|menlo|monaco/;

const offset: Reader = (value, into) => isFarOff(value) && (into.offscreen = true);
const side: Reader = (value, into) => parseFloat(value) > 0 ? into.spaced = true : offset(value, into);
const sides: Reader = (value, into) => side(value.split(" ")[1] ?? value, into);
const mayChange: Reader = (value, into) => value !== "none" && (into.animated ??= "maybe");
const animation: Reader = (value, into) => value !== "none" && (into.animated = "always");
const outline: Reader = (value, into) => value !== "none" && (into.outlined = true);
const clip: Reader = (value, into) =>
  into.offscreen = /^rect\((?:[01](?:px)?[, ]*){4}\)|^inset\((?:50|100)%\)|^circle\(0/.test(value);
const overflow: Reader = (value, into) => into.clips = /hidden|clip/.test(value);
const noWidth: Reader = (value, into) => into.noWidth = isZero(value) || value === "1px";
const noHeight: Reader = (value, into) => into.noHeight = isZero(value) || value === "1px";
const decoration: Reader = (value, into) => into.struck = value.includes("line-through");
const background: Reader = (value, into) =>
  !/^(?:none|transparent|inherit|initial|unset|0 0)$/.test(value) && (into.background = value);

function fontSize(value: string, into: Declared): void {
  const size = parseFloat(value), relative = /\d(?:em|%)$|^inherit$/.test(value);
  const tiny = size <= (value.endsWith("%") ? 10 : /p[xt]$/.test(value) ? 2 : 0.05);
  if (tiny || !relative) into.tiny = tiny;
}

const READERS = new Map(Object.entries<Reader>({
  "display": (value, into) => into.display = value,
  "visibility": (value, into) => into.invisible = value === "hidden" || value === "collapse",
  "content-visibility": (value, into) => value === "hidden" && (into.invisible = true),
  "white-space": (value, into) => into.whiteSpace = value,
  "font-family": (value, into) => into.monospaced = MONOSPACED.test(value),
  "font-size": fontSize,
  "font": (value, into) => {
    into.monospaced = MONOSPACED.test(value);
    into.tiny = /^0(?:px)?[/ ]/.test(value);
  },
  "opacity": (value, into) => into.transparent = parseFloat(value) <= (value.endsWith("%") ? 5 : 0.05),
  "filter": (value, into) => /opacity\(0%?\)/.test(value) ? into.transparent = true : mayChange(value, into),
  "color": (value, into) => value !== "inherit" && (into.color = value),
  "background": background,
  "background-color": (value, into) => !into.background?.includes("url(") && background(value, into),
  "background-image": (value, into) => value !== "none" && (into.background = "url()"),
  "background-clip": outline,
  "-webkit-background-clip": outline,
  "-webkit-text-stroke": outline,
  "text-shadow": outline,
  "position": (value, into) => into.position = value,
  "left": offset,
  "right": offset,
  "top": offset,
  "text-indent": offset,
  "clip": clip,
  "clip-path": clip,
  "width": noWidth,
  "max-width": noWidth,
  "height": noHeight,
  "max-height": noHeight,
  "overflow": overflow,
  "overflow-y": overflow,
  "transform": (value, into) => {
    into.scaledAway = /scale[xy]?\(0[,)]/.test(value);
    if (/translate[xy]?\(-\d{4}/.test(value)) into.offscreen = true;
    else if (!into.scaledAway) mayChange(value, into);
  },
  "transition": mayChange,
  "will-change": mayChange,
  "animation": animation,
  "animation-name": animation,
  "text-decoration": decoration,
  "text-decoration-line": decoration,
  "vertical-align": (value, into) => into.verticalAlign = value,
  "user-select": (value, into) => into.unselectable = value === "none",
  "float": (value, into) => value !== "none" && (into.spaced = true),
  "margin": sides,
  "padding": sides,
  "margin-inline": side,
  "margin-left": side,
  "margin-right": side,
  "padding-left": side,
  "padding-right": side,
  "content": (value, into) => into.content = value,
}));

/** The properties that bear on reading the text. */
export const PROPERTIES: string[] = [...READERS.keys()];

/** The ordinary and the `!important` declarations among the nodes, where any of them matters. */
export function readDeclarations(nodes: CssNode[], weight: number): Weighed[] {
  let normal: Declared | undefined, important: Declared | undefined;
  for (const { type, props, children } of nodes) {
    const reader = type === "decl" && READERS.get((props as string).toLowerCase());
    if (!reader) continue;
    const value = (children as string).toLowerCase(), mark = value.indexOf("!");
    if (mark < 0) reader(value, normal ??= new Declared());
    else reader(value.slice(0, mark).trim(), important ??= new Declared());
  }
  const weighed: Weighed[] = [];
  if (normal && saysAnything(normal)) weighed.push({ declared: normal, weight });
  if (important && saysAnything(important)) weighed.push({ declared: important, weight: weight + IMPORTANT });
  return weighed;
}

function saysAnything(declared: Declared): boolean {
  for (const key in declared) if (declared[key as keyof Declared] !== undefined) return true;
  return false;
}

/** The nodes of a style sheet or a `style` attribute. One that nests too deep for the parser has none. */
export function parseCss(css: string): CssNode[] {
  try {
    return compile(css);
  } catch (error) {
    if (error instanceof RangeError) return [];
    throw error;
  }
}
