import type { Element } from "../parse/element.ts";
import { HEADINGS } from "../parse/tags.ts";
import { Style } from "../style/style.ts";
import { Holds } from "../survey/measure.ts";

const LONGEST_BADGE = 60;

/** The heading of a named box that a badge or a version stands before. These belong under it, and not to the section before. */
export function lateHeading(box: Element): Element | undefined {
  if (!(box.holds & Holds.Heading) || box.holds & Holds.Chosen || (box.id === "" && box.tag !== "summary")) {
    return undefined;
  }
  let before = 0;
  let { children } = box;
  for (let at = 0; at < children.length && before <= LONGEST_BADGE; at++) {
    const child = children[at];
    if (typeof child === "string") before += child.trim().length;
    else if (child.standing === "dropped") continue;
    else if (isHeading(child)) return before > 0 && isShown(child) ? child : undefined;
    else if (
      !isShown(child) || child.holds & (Holds.Pre | Holds.Table | Holds.Paragraph) ||
      /^(?:p|pre|table|[uod]l)$/.test(child.tag)
    ) return undefined;
    else if (child.holds & Holds.Heading) [children, at] = [child.children, -1];
    else before += child.size;
  }
}

export function isShown(element: Element): boolean {
  return element.standing === "plain" && !element.looks(Style.Hidden);
}

/** A heading that was never closed holds the text below it, and is read as text. */
export function isHeading({ tag, holds, size }: Element): boolean {
  return HEADINGS.has(tag) && !(holds & (Holds.Table | Holds.Chosen)) &&
    !(holds & (Holds.Paragraph | Holds.Pre) && size > 200);
}
