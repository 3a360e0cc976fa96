import type { Element } from "../parse/element.ts";
import { BLOCKS } from "../parse/tags.ts";
import { Hint } from "../survey/hints.ts";
import { Holds } from "../survey/measure.ts";
import { isLayout } from "../write/table.ts";

/** Less prose than this, and a box has nothing to say. */
export const SENTENCE = 80;

const DATE = /\b(?:19|20)\d\d\b|\bago\b|\bmin(?:ute)?s? read\b/;

/** Whether a box is, or holds, a table of facts, as against a calendar or a grid of links. */
export function holdsDataTable(box: Element): boolean {
  const isData = (table: Element) =>
    table.tag === "table" && table.standing === "plain" && table.prose > table.linkSize / 4 &&
    table.size > box.size / 20 &&
    /\p{L}{4}/u.test(
      table.find(({ tag, size }) => tag === "tbody" && size > 0)?.textStart(2000) ?? table.textStart(2000),
    ) && !isLayout(table) && !table.find(turnsPage);
  return isData(box) || ((box.holds & Holds.Table) !== 0 && box.find(isData) !== undefined);
}

function turnsPage(link: Element): boolean {
  return link.tag === "a" && link.size < 12 && /^\W*(?:prev(?:ious)?|next)\W*$/i.test(link.rawText);
}

/**
 * Whether a box is built as furniture is, whatever it is called: it has a field, a link or button outside any sentence,
 * or posts; or it is a mere label, date or byline.
 */
export function isBuiltAsFurniture(box: Element): boolean {
  if (box.holds & Holds.Post || box.linkSize > box.size / 3) return true;
  if (box.size < SENTENCE) {
    const text = box.shownText.trim();
    if (DATE.test(text) || !/\d|\S+\s+\S+\s+\S/.test(text)) return true;
  }
  return isControl(box) || box.find(isControl) !== undefined;
}

function isControl(element: Element): boolean {
  const { tag } = element;
  if (tag === "input" || tag === "textarea" || tag === "iframe" || tag === "time" || element.is(Hint.Author)) {
    return true;
  }
  if (tag !== "button" && !(tag === "a" && element.holds & Holds.Link)) return false;
  const line = element.parent!.closest((at) => BLOCKS.has(at.tag) || (at.holds & Holds.OwnText) !== 0)!;
  return !(line.holds & Holds.OwnText) && line.tag !== "td" && line.tag !== "dt";
}
