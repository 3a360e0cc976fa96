import type { Element } from "../parse/element.ts";
import { Hint } from "./hints.ts";
import { BLOCKS } from "../parse/tags.ts";

/** What lies somewhere inside an element. */
export const Holds = {
  Block: 1 << 0,
  Heading: 1 << 1,
  H1: 1 << 2,
  Pre: 1 << 3,
  Table: 1 << 4,
  Main: 1 << 5,
  Paragraph: 1 << 6,
  Field: 1 << 7,
  Break: 1 << 8,
  Line: 1 << 9,
  Gutter: 1 << 10,
  Post: 1 << 11,
  /** A link to another page. */
  Link: 1 << 12,
  /** Text of its own, outside its child elements. Unlike the others, this does not pass to its ancestors. */
  OwnText: 1 << 13,
  /** The element chosen as main content, or a post. */
  Chosen: 1 << 14,
  Article: 1 << 15,
} as const;

const BY_TAG = new Map<string, number>([...BLOCKS].map((tag) => [tag, Holds.Block]));
for (const tag of ["h2", "h3", "h4", "h5", "h6"]) BY_TAG.set(tag, Holds.Block | Holds.Heading);
for (const tag of ["textarea", "button"]) BY_TAG.set(tag, Holds.Field);
BY_TAG.set("h1", Holds.Block | Holds.Heading | Holds.H1).set("pre", Holds.Block | Holds.Pre)
  .set("table", Holds.Block | Holds.Table).set("main", Holds.Block | Holds.Main)
  .set("article", Holds.Block | Holds.Article).set("p", Holds.Block | Holds.Paragraph).set("br", Holds.Break);

/** Fills in `size`, `linkSize` and `holds` below an element. */
export function measure(element: Element): void {
  let size = 0, linkSize = 0, holds = 0;
  const { children } = element;
  for (let at = 0; at < children.length; at++) {
    const child = children[at];
    if (typeof child === "string") {
      const length = child === " " ? 0 : child.trim().length;
      if (length > 0) holds |= Holds.OwnText;
      size += length;
    } else if (child.standing !== "dropped") {
      measure(child);
      holds |= (child.holds & ~Holds.OwnText) | (BY_TAG.get(child.tag) ?? 0);
      if (child.tag === "input" && child.get("type") !== "hidden") holds |= Holds.Field;
      if (child.hints !== 0) holds |= holdsOfHints(child);
      if (child.standing === "peripheral") {
        // It is written as a block of its own.
        holds |= Holds.Block;
        continue;
      }
      size += child.size;
      linkSize += child.linkSize;
    }
  }
  const href = element.tag === "a" ? element.get("href") : undefined;
  element.size = size;
  // A link around a heading or a whole card counts as prose.
  element.linkSize = href !== undefined && !(holds & (Holds.Paragraph | Holds.Heading)) ? size : linkSize;
  element.holds = href !== undefined && href[0] !== "#" ? holds | Holds.Link : holds;
}

function holdsOfHints(element: Element): number {
  return (element.is(Hint.Line) ? Holds.Line : 0) | (element.is(Hint.Gutter) ? Holds.Gutter : 0) |
    (element.is(Hint.Post | Hint.PostBody) ? Holds.Post : 0);
}
