import type { Element } from "./element.ts";
import { Hint } from "./hints.ts";
import { lineOf } from "./inline.ts";
import { Holds } from "./measure.ts";
import type { Survey } from "./survey.ts";
import { HEADINGS } from "./tags.ts";

const LONGEST_TITLE = 160;

/**
 * The boxes that start with a button which unfolds the rest, each with that button's text: a question and its answer, an
 * API's operation and its parameters. The buttons are dropped.
 */
export function accordionItems(survey: Survey): Map<Element, string> {
  const items = new Map<Element, string>();
  for (const button of survey.switches) {
    if (button.tag !== "button" || button.size === 0 || button.size > LONGEST_TITLE || button.has("aria-haspopup")) {
      continue;
    }
    let header = button;
    while (header.parent?.size === button.size && !HEADINGS.has(header.tag)) header = header.parent;
    const item = header.parent;
    if (
      !item?.parent || item.tag !== "div" || HEADINGS.has(header.tag) || button.is(Hint.Tab) ||
      button.standing !== "plain"
    ) continue;
    if (
      item.holds & (Holds.H1 | Holds.Main | Holds.OwnText) || button.holds & Holds.Heading ||
      item.linkSize > item.size / 2
    ) continue;
    if (item.children.length > 8 || item.elements.filter(({ size }) => size > 0).length !== 2 || !header.next?.size) {
      continue;
    }
    const title = lineOf(button);
    if (!(button.holds & Holds.Block) && !title.endsWith("?")) continue;
    items.set(item, title);
    item.hints |= Hint.Panel | Hint.Folded;
    button.standing = "dropped";
  }
  return items;
}
