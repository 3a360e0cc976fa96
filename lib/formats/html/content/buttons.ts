import type { Element } from "../parse/element.ts";
import { HEADINGS } from "../parse/tags.ts";
import { Hint } from "../survey/hints.ts";
import { Holds } from "../survey/measure.ts";

const ACTION =
  /^\s*(?:show|hide|more|less|menu|toggle|open|close|expand|collapse|view|see|read|load|share|search|sort|filter|select|reply|sign|log)\b/i;
/** `retry_max`, `maxRetries`, `net.port`, `open()` or `--force`. */
const IDENTIFIER = /\w_\w|\b[a-z]{2,}[A-Z][a-z]|^\s*\w+\.\w+|\w\(\)|^\s*--\w/;

/** Whether a button's text names something, such as a question, a field or a column, and does not only offer an action. */
export function isLabel(button: Element, inline: boolean): boolean {
  const parent = button.parent!, text = button.textStart(200);
  if (HEADINGS.has(parent.tag) && parent.size === button.size) return true;
  if (/^\s*cop(?:y|ied)\b/i.test(text) && !parent.is(Hint.Line)) return false;
  if (inline || button.is(Hint.Tab) || button.holds & Holds.Heading || parent.tag === "td") return true;
  if (button.size === 0) return false;
  if (
    parent.is(Hint.Line) || parent.parent?.is(Hint.Line) || button.find(({ tag }) => tag === "code" || tag === "var")
  ) return true;
  if (
    IDENTIFIER.test(text) &&
    !button.find((icon) => icon.is(Hint.Control) || /icon|symbol/.test(icon.className) && icon.size > 0)
  ) return true;
  const unfolds = button.has("aria-expanded") || button.is(Hint.Folded);
  if (unfolds && (button.size > 20 || button.holds & Holds.Block || button.next?.is(Hint.Folded))) return true;
  return !ACTION.test(text) && !button.has("aria-haspopup") && headsText(button) &&
    (unfolds || button.elements.filter(({ size }) => size > 0).length > 1 || isRepeated(parent));
}

/** It starts a box, and a description follows it. */
function headsText(button: Element): boolean {
  const { next, parent } = button;
  return next !== undefined && next.tag !== "button" && next.prose > 5 + next.linkSize &&
    !(next.holds & Holds.Field) && parent!.children.find((child) => typeof child !== "string") === button;
}

/** One of several boxes alike, whose buttons differ. */
function isRepeated(box: Element): boolean {
  const siblings = box.parent && box.parent.children.length < 500 ? box.parent.elements : [];
  const textOf = (item: Element) => item.find(({ tag }) => tag === "button")?.rawText;
  const other = siblings.find((other) => other !== box && other.tag === box.tag && other.className === box.className);
  return other !== undefined && (textOf(other) ?? textOf(box)) !== textOf(box);
}
