import type { Element } from "../parse/element.ts";
import { BLOCKS, UNREAD } from "../parse/tags.ts";
import { Cascade, type Cascaded } from "./cascade.ts";
import type { Declared } from "./declarations.ts";
import { type Ink, InkReader } from "./ink.ts";
import { Style } from "./style.ts";
import { namedStyleReader } from "./style_names.ts";
import { StyleRules } from "./rules.ts";
import type { ParsedHtml } from "../parse/parse_html.ts";

const WHITE_SPACE = Style.KeepsLines | Style.KeepsSpaces;
const CHECK = /[✓✔✅☑]|\\(?:271[34]|2705|2611|f00c)/;
const CROSS = /[✗✘✕✖❌×🚫]|\\(?:271[5-8]|274c|0*d7\b|f00d)/u;

/** Text that was taken out of an element because its colour or size makes it unreadable. */
export interface Erased {
  element: Element;
  characters: number;
}

/** Sets every element's `style`, and erases the text that cannot be made out. */
export function applyStyles(page: ParsedHtml): { erased: Erased[]; cutShort: boolean } {
  const { root, scripted } = page;
  const rules = new StyleRules(page);
  const cascade = new Cascade();
  const inks = new InkReader(rules.partial, rules.variables);
  const namedStyle = namedStyleReader();
  const erased: Erased[] = [];

  function visit(element: Element, inherited: number, outer: Ink): void {
    const applicable = rules.forElement(element);
    const cascaded = cascade.of(element, applicable);
    element.style = namedStyle(element) | inherited;
    if (cascaded) element.style = cascadedStyle(element, cascaded, scripted || rules.partial);
    if (UNREAD.has(element.tag)) return;
    const ink = inks.read(element, cascaded, outer);
    const { children } = element, { scopes } = applicable;
    for (let at = 0; at < scopes.length; at++) scopes[at].open++;
    for (let at = 0; at < children.length; at++) {
      const child = children[at];
      if (typeof child !== "string") visit(child, element.style & (WHITE_SPACE | Style.Monospaced), ink);
      else if (ink.unreadable && child.trim() !== "") {
        erased.push({ element, characters: child.trim().length });
        children[at] = "";
      }
    }
    for (let at = 0; at < scopes.length; at++) scopes[at].open--;
  }

  visit(root, 0, inks.initial);
  // Pages hide their body until their scripts have run.
  root.style &= WHITE_SPACE;
  return { erased, cutShort: rules.cutShort };
}

function cascadedStyle(element: Element, cascaded: Cascaded, mayChange: boolean): number {
  // Boxes that stand apart on a wide screen are as separate on any other.
  const mayFlex = cascaded.possible.some(({ display }) => display === "flex" || display === "grid");
  return withLayout(element, cascaded.now) | concealment(element, cascaded, mayChange) | (mayFlex ? Style.Flex : 0);
}

function withLayout(element: Element, declared: Declared): number {
  let { style } = element;
  const { display, whiteSpace, verticalAlign, content } = declared;
  if (display) {
    style = withBits(style, Style.Flex, /flex|grid|table-row$|box$/.test(display));
    style = withBits(
      style,
      Style.Block,
      /^(?:block|flex|grid|list-item|table|table-row|flow-root)$/.test(display) && !BLOCKS.has(element.tag),
    );
    if (/^(?:table-cell|inline-)/.test(display) && hasWords(element)) style |= Style.Apart;
  }
  if (declared.spaced && hasWords(element)) style |= Style.Apart;
  if (whiteSpace && whiteSpace !== "inherit") {
    style = withBits(style, Style.KeepsLines, /^(?:pre|break-spaces)/.test(whiteSpace));
    style = withBits(style, Style.KeepsSpaces, /^(?:pre|pre-wrap|break-spaces)$/.test(whiteSpace));
  }
  if (verticalAlign === "super" || verticalAlign === "sub") {
    style |= verticalAlign === "sub" ? Style.Lowered : Style.Raised;
  }
  if (content) style |= CROSS.test(content) ? Style.Crossed : CHECK.test(content) ? Style.Checked : 0;
  style = withBits(style, Style.Monospaced, declared.monospaced);
  style = withBits(style, Style.Unselectable, declared.unselectable);
  if (declared.struck) style |= Style.Struck;
  return style;
}

/** Sets or clears bits, or leaves them if nothing is declared. */
function withBits(style: number, bits: number, on: boolean | undefined): number {
  return on === undefined ? style : on ? style | bits : style & ~bits;
}

/** A drop cap, and each letter of an animated word, is a box that belongs to its word. */
function hasWords({ children }: Element): boolean {
  return children.length > 1 || typeof children[0] !== "string" || !/^\p{L}$/u.test(children[0]);
}

/** `mayChange` says that the page has scripts or other sheets. */
function concealment(element: Element, { now, possible }: Cascaded, mayChange: boolean): number {
  const unless = (shows: (other: Declared) => unknown, style: number) =>
    possible.some(shows) ? Style.Revealable : style;
  if (now.display === "none") return Style.Hidden | unless(({ display }) => display && display !== "none", 0);
  if (now.invisible) return Style.Hidden | unless(({ invisible }) => invisible === false, 0);
  if (now.offscreen) return unless(({ offscreen }) => offscreen === false, Style.ReaderOnly);
  const sizeless = now.scaledAway || (now.clips && (now.noWidth || now.noHeight));
  if (!now.transparent && !sizeless) return 0;
  // Text fades in or slides open as the reader scrolls or clicks.
  const driven = mayChange && (now.animated || element.attributes.some((name) => name.startsWith("data-")));
  if (driven || now.animated === "always") return 0;
  const mayBeScripted = now.animated || (mayChange && (element.className !== "" || element.id !== ""));
  return unless(
    (other) =>
      [other.transparent, other.scaledAway, other.noWidth, other.noHeight].includes(false) ||
      other.animated === "always",
    mayBeScripted ? Style.Hidden : Style.Unreadable,
  );
}
