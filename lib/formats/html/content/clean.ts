import { codeLanguage } from "../write/code.ts";
import { isGutterOfNext } from "../write/gutters.ts";
import { isLabel } from "./buttons.ts";
import type { Element, Node, Standing } from "../parse/element.ts";
import { asksForConsent, furnitureStanding } from "./furniture.ts";
import { SENTENCE } from "./evidence.ts";
import { Hint } from "../survey/hints.ts";
import { Holds } from "../survey/measure.ts";
import { BLOCKS, HEADINGS, isLinkOrButton, TABLE_PARTS, words } from "../parse/tags.ts";
import { Style } from "../style/style.ts";

/** Inside these, an element is part of a sentence or a value, and taking it out would damage the text. */
const RUNNING_TEXT = new Set([...HEADINGS, ...words("p dt summary caption figcaption th")]);
const JUDGED = words("aside button dialog footer form header nav noscript template textarea");
const VERBATIM = words("pre code");
const PERMALINK_TEXT = /^[\s#¶§🔗↩↑^\ufe0e\ufe0f\u200b\p{Co}]*$|^\s*permalink\b/iu;

const SHORTEST_ANSWER = 30;

/**
 * Marks what is not content: `dropped` where that is plain, `peripheral` where it is a guess. Returns what it dropped.
 * Needs a measured tree.
 */
export function clean(root: Element, scripted: boolean): Element[] {
  const dropped: Element[] = [];
  const pageProse = Math.max(root.prose, 1);

  function visit(parent: Element, running: boolean, inContent: boolean): void {
    const inSentence = running || (parent.holds & Holds.OwnText) !== 0;
    const { children } = parent;
    for (let at = 0; at < children.length; at++) {
      const element = children[at];
      if (typeof element === "string" || element.standing !== "plain") continue;
      const { tag } = element;
      const inline = inSentence && !BLOCKS.has(tag) && !(element.holds & Holds.Block);
      const standing = element.standing = isOrdinary(element)
        ? "plain"
        : (inline ? inRunningText(element, children, at) : undefined) ??
          unseen(element, inline) ?? (inline ? "plain" : furniture(element, inContent));
      if (standing === "dropped" && element.size > 0) dropped.push(element);
      if (standing === "dropped" || element.children.length === 0 || VERBATIM.has(tag)) continue;
      visit(
        element,
        inline || RUNNING_TEXT.has(tag),
        inContent || tag === "main" || tag === "article" || tag === "section",
      );
    }
  }

  /** Most of the page is never furniture, whatever it is called. */
  function isThePage(element: Element): boolean {
    const share = element.prose / pageProse;
    // Comments may outweigh their article.
    const outweighs = element.is(Hint.Comments) && element.holds & Holds.Post && root.size - element.size >= SENTENCE;
    const most = share > 0.7 && !outweighs;
    return (element.holds & Holds.Main) !== 0 || element.tag === "main" || most ||
      ((element.holds & Holds.H1) !== 0 && share > 0.25);
  }

  /** The standing of controls, hidden elements and text for screen readers. */
  function unseen(element: Element, inline: boolean): Standing | undefined {
    const { tag } = element;
    if (tag === "a" && isPermalink(element)) return "dropped";
    if (tag === "noscript") {
      const isNotice = element.size < 400 && /javascript|browser/i.test(element.rawText);
      return isNotice ? "dropped" : element.prose > 0.4 * pageProse ? "plain" : spare(element);
    }
    if (element.next?.tag === "pre" && element.size < 20 && namesLanguage(element)) return "dropped";
    if (element.next && tag !== "td" && isGutterOfNext(element)) return "dropped";
    if (tag === "template") {
      if (!isFilledTemplate(element)) return "dropped";
      if (!scripted && !(element.holds & Holds.Post)) element.style |= Style.Hidden;
      return undefined;
    }
    if (tag === "button" && !isLabel(element, inline)) return "dropped";
    if (tag === "textarea" && isForTyping(element)) return spare(element);
    if (element.is(Hint.Control) && element.size < SENTENCE && !wrapsHeadingText(element) && !isPhrase(element)) {
      return "dropped";
    }
    if (element.looks(Style.ReaderOnly)) {
      if (tag === "h1" || hasSilentTwin(element)) return undefined;
      element.style |= Style.Hidden;
      // Most such text only tells what a link or button does.
      if (inline && (element.size < SHORTEST_ANSWER || element.closest(isLinkOrButton))) return "dropped";
    }
    if (element.looks(Style.Hidden)) return inline || TABLE_PARTS.has(tag) ? "plain" : spare(element);
    if (!isSecondForm(element, inline)) return undefined;
    if (inline) return "dropped";
    return element.size > SENTENCE && isThePage(element) ? undefined : spare(element);
  }

  function furniture(element: Element, inContent: boolean): Standing {
    if (element.is(Hint.Consent) && asksForConsent(element)) return "dropped";
    const standing = furnitureStanding(element, inContent, pageProse);
    if (standing === "plain" || isThePage(element)) return "plain";
    return standing === "dropped" && element.holds & (Holds.H1 | Holds.Pre) ? "peripheral" : standing;
  }

  visit(root, false, false);
  return dropped;
}

/** Most elements have nothing that any rule here looks at. */
function isOrdinary(element: Element): boolean {
  const { next } = element;
  return element.hints === 0 && !element.looks(Style.Hidden | Style.ReaderOnly | Style.Narrow) &&
    !JUDGED.has(element.tag) &&
    !(next && (next.tag === "pre" || next.tag === "code" || next.holds & (Holds.Pre | Holds.Line))) &&
    !element.has("aria-hidden") &&
    (element.tag !== "a" || !isPermalink(element));
}

/** Whether visible text only repeats or decorates what is there for wide screens, or for screen readers. */
function isSecondForm(element: Element, inline: boolean): boolean {
  const parent = element.parent!;
  if (element.looks(Style.Narrow)) {
    const isWideForm = (other: Element | undefined) =>
      other?.looks(Style.Revealable) && /hidden|d-none/.test(other.className);
    const isPaired = isWideForm(element.next) ||
      (parent.children.length < 20 && isWideForm(parent.elements.find(({ next }) => next === element)));
    return parent.tag === "td" || isPaired || element.linkSize > element.prose;
  }
  if (element.attributes.length === 0 || element.get("aria-hidden") !== "true" || parent.has("aria-label")) {
    return false;
  }
  // A carousel's other slides are a click away.
  if (/slide|carousel/i.test(element.className) && !/clone|duplicate/.test(element.className)) return false;
  if (element.is(Hint.Folded) || (parent.is(Hint.Folded) && !inline && element.size > 20)) return false;
  const hasTwin = parent.children.length < 20 && parent.elements.some((other) => other.looks(Style.ReaderOnly));
  return !inline || hasTwin || !/\S \S/.test(element.textStart(100));
}

/** A field of a form, as against an editor that shows a sample. */
function isForTyping(field: Element): boolean {
  return !field.has("readonly") && !field.textStart(5000).trim().includes("\n") &&
    field.closest(({ tag }) => tag === "form") !== undefined;
}

/** Keeps a button or icon that stands between words. */
function inRunningText(element: Element, siblings: Node[], at: number): Standing | undefined {
  const isShown = element.tag === "button" || element.className.startsWith("material-") ||
    (element.tag === "span" && element.hints === 0 && element.get("aria-hidden") === "true");
  return isShown && isText(siblings[at - 1]) && isText(siblings[at + 1]) ? "plain" : undefined;
}

function isText(node: Node | undefined): boolean {
  return typeof node === "string" && /[\p{L}\d]/u.test(node);
}

/** Text that the page does not show is kept for questions if there is enough of it to answer one. */
function spare(element: Element): Standing {
  return element.prose >= SHORTEST_ANSWER || element.holds & Holds.Pre ? "peripheral" : "dropped";
}

function namesLanguage(label: Element): boolean {
  return !HEADINGS.has(label.tag) && label.tag !== "pre" &&
    label.rawText.trim().toLowerCase() === codeLanguage(label.next!);
}

function isPermalink(link: Element): boolean {
  return link.size < 40 && link.size > 0 && link.get("href")?.includes("#") === true &&
    PERMALINK_TEXT.test(link.rawText);
}

/** A block of several words, with nothing in it to click. */
function isPhrase(box: Element): boolean {
  return BLOCKS.has(box.tag) && box.linkSize === 0 && !(box.holds & Holds.Field) &&
    /^(?!\s*cop[yi])(?:\s*\S+\s){3}/i.test(box.textStart(200));
}

function wrapsHeadingText(element: Element): boolean {
  const heading = HEADINGS.has(element.tag) ? element : element.parent!;
  return (element.holds & Holds.Heading) !== 0 || (HEADINGS.has(heading.tag) && heading.size === element.size);
}

/** Text for screen readers replaces the text beside it that is hidden from them. */
function hasSilentTwin(element: Element): boolean {
  const siblings = element.parent!.children;
  return siblings.length < 10 &&
    siblings.some((twin) =>
      typeof twin !== "string" && twin.size > 0 && twin.get("aria-hidden") === "true" && !twin.is(Hint.Control)
    );
}

/** A template that holds the page's text, and not a pattern for a script to fill or a dialog to show. */
function isFilledTemplate(template: Element): boolean {
  if (template.holds & (Holds.Post | Holds.Pre)) return template.size > 0;
  return template.prose >= 15 && !(template.holds & Holds.Field) && !/\{\{|\$\{|<%/.test(template.textStart(5000));
}
