import type { Element } from "../parse/element.ts";
import { Hint } from "./hints.ts";
import { lineOf } from "../write/inline.ts";
import { Holds } from "./measure.ts";
import type { Survey } from "./survey.ts";
import { HEADINGS, words } from "../parse/tags.ts";
import { Style } from "../style/style.ts";

const LONGEST_TITLE = 160;
const BOXES = words("div li section article");

/**
 * The boxes that a button unfolds, each with that button's text: a question and its answer, an API's operation and its
 * parameters. The buttons are dropped.
 */
export function accordionItems(survey: Survey): Map<Element, string> {
  const items = new Map<Element, string>();
  for (const button of survey.all("button")) {
    if (button.size === 0 || button.size > LONGEST_TITLE || button.has("aria-haspopup")) continue;
    if (button.is(Hint.Tab) || button.standing !== "plain" || button.holds & Holds.Heading) continue;
    let header = button;
    while (header.parent?.size === button.size && !HEADINGS.has(header.tag)) header = header.parent;
    const { parent, next: panel } = header;
    if (HEADINGS.has(header.tag) || header.tag === "dt" || !parent || parent.holds & Holds.OwnText) continue;
    if (!panel?.size || !isPanel(panel)) continue;
    const title = lineOf(button);
    const isPair = BOXES.has(parent.tag) && parent.children.length <= 8 &&
      parent.elements.filter(({ size }) => size > 0).length === 2;
    const isSwitch = button.has("aria-expanded") || button.has("aria-controls");
    const unfolds = /[?？]$/.test(title) || (isSwitch && isPair && (button.holds & Holds.Block) !== 0) ||
      /accordion|collapsible|faq/i.test(button.className) ||
      ((panel.looks(Style.Hidden) || panel.is(Hint.Folded)) &&
        (isSwitch || /accordion|faq/i.test(namesAround(parent))));
    if (!unfolds || button.closest((at) => at.tag === "template")) continue;
    const item = isPair && !parent.looks(Style.Hidden) ? parent : panel;
    items.set(item, title);
    item.hints |= Hint.Panel | Hint.Folded;
    panel.hints |= Hint.Folded;
    button.standing = "dropped";
  }
  return items;
}

/** Text, and not a menu, a dialog or the page. */
function isPanel(box: Element): boolean {
  return box.tag !== "button" && box.tag !== "form" && !box.is(Hint.Navigation | Hint.Aside | Hint.Consent) &&
    !(box.holds & (Holds.H1 | Holds.Main)) && box.tag !== "main" && box.linkSize <= box.size * 0.7;
}

function namesAround(box: Element): string {
  return `${box.className} ${box.parent?.className}`;
}
