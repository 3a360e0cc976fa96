import type { Element } from "../parse/element.ts";
import type { Erased } from "../style/apply_styles.ts";
import { Style } from "../style/style.ts";
import { Hint } from "./hints.ts";
import { Holds } from "./measure.ts";
import type { Survey } from "./survey.ts";
import { isLinkOrButton, TABLE_PARTS } from "../parse/tags.ts";

const CONCEALED = Style.Hidden | Style.Unreadable;
const SHOWS_MORE = /\b(?:show|more|expand|reveal|toggle|spoiler|details)\b/i;
/** Fewer characters than this are a placeholder or a sort key, such as "Loading…" or "Copied!". */
const PLACEHOLDER = 20;
/** A script that shows most of a page shows at least this many characters. */
const SCRIPTED_PAGE = 1500;

/**
 * Shows the hidden elements that a reader can reveal, and drops the unreadable ones, which it returns. Those that stay
 * `Hidden` are labelled where they print. Needs a measured tree whose tabs are open.
 */
export function settleHidden(survey: Survey): Erased[] {
  const erased: Erased[] = [];
  for (const element of survey.hidden) {
    if (!element.looks(CONCEALED)) continue;
    if (isRevealable(element, survey) || isThePage(element, survey)) element.style &= ~CONCEALED;
    else if (element.looks(Style.Unreadable)) {
      element.standing = "dropped";
      erased.push({ element: element.parent!, characters: element.size });
    } else if (element.size < PLACEHOLDER && !TABLE_PARTS.has(element.tag) && !isSample(element)) {
      element.standing = "dropped";
    }
  }
  return erased;
}

function isSample({ tag, holds }: Element): boolean {
  return tag === "pre" || (holds & Holds.Pre) !== 0;
}

function isRevealable(element: Element, { switched, scripted }: Survey): boolean {
  if (element.looks(Style.Revealable) || element.is(Hint.Folded)) return true;
  // A menu or a dialog that opens is no more content than it was.
  if (element.size === 0 || element.is(Hint.Navigation | Hint.Aside)) return false;
  return switched.has(element.id) ||
    (element.size > PLACEHOLDER &&
      (isFoldedBody(element) || isBesideSwitch(element) || isUnderQuestion(element, scripted)));
}

/** The part of an accordion's item that opens. A paragraph or span among visible text is no such part. */
function isFoldedBody(element: Element): boolean {
  let box: Element | undefined = element.parent!;
  const amongText = box.holds & Holds.OwnText ||
    (box.children.length < 100 && box.elements.some((other) => other.tag === "p" && !other.looks(CONCEALED)));
  const reach = amongText ? 0 : element.tag === "p" || element.tag === "span" ? 1 : 3;
  for (let climbed = 0; box && climbed < reach; climbed++, box = box.parent) {
    if (box.is(Hint.Folded) && !box.is(Hint.Panel)) return true;
  }
  return false;
}

/** A box that is all there is under a heading or a question opens when that is clicked. */
function isUnderQuestion(box: Element, scripted: boolean): boolean {
  const title = previousOf(box), { next } = box;
  if (
    !title || (box.tag !== "div" && box.tag !== "dd") || title.size === 0 || title.size > 200 || title.looks(CONCEALED)
  ) return false;
  const isTitle = (scripted && (/^(?:h[2-6]|dt)$/.test(title.tag) || title.holds & Holds.Heading)) ||
    (title.tag !== "p" && /[?？]$/.test(title.shownText.trimEnd()));
  return !!isTitle && (!next || next.size === 0 || next.tag === title.tag && next.className === title.className);
}

function previousOf(element: Element): Element | undefined {
  const { children } = element.parent!;
  return children.length < 200
    ? children.find((child): child is Element => typeof child !== "string" && child.next === element)
    : undefined;
}

/** Whether a button or link next to it says that it shows more. */
function isBesideSwitch(element: Element): boolean {
  const isSwitch = (control: Element) =>
    (control.tag === "button" || control.has("onclick") ||
      (control.tag === "a" && /^(?:#|javascript:|$)/.test(control.get("href") ?? ""))) &&
    (control.has("aria-expanded") || SHOWS_MORE.test(`${control.rawText} ${control.className}`));
  return [previousOf(element), element.next].some((near) =>
    near && near.size < 40 && (isSwitch(near) || near.find(isSwitch))
  );
}

/** Some pages are hidden whole until a script shows them. */
function isThePage(element: Element, { root, scripted }: Survey): boolean {
  const share = element.prose / root.prose;
  const declared = element.tag === "main" || element.holds & (Holds.Main | Holds.H1);
  if (scripted && declared && share > 0.25) return true;
  return share > 0.7 && (root.prose - element.prose < PLACEHOLDER || (scripted && element.size > SCRIPTED_PAGE)) &&
    element.holds !== Holds.OwnText;
}

/** A sentence on the unreadable text that was left out of what is kept. */
export function unreadableNote(erased: Erased[]): string | undefined {
  // Icons and logos hide their labels in the same ways.
  const isLabel = (element: Element) => element.standing === "dropped" || isLinkOrButton(element);
  const characters = erased.reduce(
    (sum, { element, characters }) => element.closest(isLabel) ? sum : sum + characters,
    0,
  );
  if (characters < 3) return undefined;
  return `Left out ${characters} characters that the page makes unreadable (no size, no opacity or the background's colour).`;
}
