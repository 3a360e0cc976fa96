import { codeLanguage, isGutter } from "../write/code.ts";
import type { Element, Node, Standing } from "../parse/element.ts";
import { asksForConsent, furnitureStanding, SENTENCE } from "./furniture.ts";
import { Hint } from "../survey/hints.ts";
import { Holds } from "../survey/measure.ts";
import { BLOCKS, HEADINGS, words } from "../parse/tags.ts";
import { Style } from "../style/style.ts";

/** Inside these, an element is part of a sentence or a value, and taking it out would damage the text. */
const RUNNING_TEXT = new Set([...HEADINGS, ...words("p dt summary caption figcaption th")]);
const VERBATIM = words("pre code");
const PERMALINK_TEXT = /^[\s#¶§🔗↩↑^\ufe0e\ufe0f\u200b\p{Co}]*$|^\s*permalink\b/iu;

const SHORTEST_ANSWER = 30;

/** Marks what is not content: `dropped` where that is plain, `peripheral` where it is a guess. Needs a measured tree. */
export function clean(root: Element): void {
  const pageProse = Math.max(root.prose, 1);

  function visit(parent: Element, running: boolean, inContent: boolean, folded: boolean): void {
    const inSentence = running || (parent.holds & Holds.OwnText) !== 0;
    const { children } = parent;
    for (let at = 0; at < children.length; at++) {
      const element = children[at];
      if (typeof element === "string" || element.standing !== "plain") continue;
      const { tag } = element;
      const inline = inSentence && !BLOCKS.has(tag) && !(element.holds & Holds.Block);
      const standing = element.standing = (inline ? inRunningText(element, children, at) : undefined) ??
        unseen(element, inline, folded) ?? (inline ? "plain" : furniture(element, inContent));
      if (standing === "dropped" || VERBATIM.has(tag)) continue;
      visit(
        element,
        inline || RUNNING_TEXT.has(tag),
        inContent || tag === "main" || tag === "article" || tag === "section",
        element.is(Hint.Folded) || (folded && !parent.is(Hint.Folded)),
      );
    }
  }

  /** Most of the page is never furniture, whatever it is called. */
  function isThePage(element: Element): boolean {
    const share = element.prose / pageProse;
    // Comments may outweigh their article.
    const outweighs = element.is(Hint.Comments) && element.holds & Holds.Post && pageProse - element.prose >= SENTENCE;
    const most = share > 0.7 && !outweighs;
    return (element.holds & Holds.Main) !== 0 || element.tag === "main" || most ||
      ((element.holds & Holds.H1) !== 0 && share > 0.25);
  }

  /** The standing of controls, hidden elements and text for screen readers. */
  function unseen(element: Element, inline: boolean, folded: boolean): Standing | undefined {
    const { tag } = element;
    if (tag === "a" && isPermalink(element)) return "dropped";
    if (tag === "noscript") {
      const isNotice = element.size < 400 && /javascript|browser/i.test(element.rawText);
      return isNotice ? "dropped" : element.prose > 0.4 * pageProse ? "plain" : spare(element);
    }
    if (element.next?.tag === "pre" && element.size < 20 && namesLanguage(element)) return "dropped";
    if (
      element.next && (element.next.tag === "pre" || element.next.holds & Holds.Pre) && tag !== "td" &&
      isGutter(element)
    ) return "dropped";
    if (tag === "template") return isFilledTemplate(element) ? undefined : "dropped";
    if (tag === "button" && !isLabel(element, inline)) return "dropped";
    if (tag === "textarea" && !element.has("readonly")) return spare(element);
    if (element.is(Hint.Control) && element.size < SENTENCE && !wrapsHeadingText(element)) return "dropped";
    if (element.looks(Style.ReaderOnly)) {
      return tag === "h1" || hasSilentTwin(element) ? undefined : inline ? "dropped" : spare(element);
    }
    const silent = element.attributes.length > 0 && element.get("aria-hidden") === "true" &&
      !element.parent!.has("aria-label");
    if (!silent && !element.looks(Style.Hidden)) return undefined;
    if (element.is(Hint.Folded) || (folded && !inline && element.size > 20)) return undefined;
    if (inline) return "dropped";
    return element.size > SENTENCE && isThePage(element) ? undefined : spare(element);
  }

  function furniture(element: Element, inContent: boolean): Standing {
    if (element.is(Hint.Consent) && asksForConsent(element)) return "dropped";
    const standing = furnitureStanding(element, inContent, pageProse);
    if (standing === "plain" || isThePage(element)) return "plain";
    return standing === "dropped" && element.holds & (Holds.H1 | Holds.Pre) ? "peripheral" : standing;
  }

  visit(root, false, false, false);
}

/** Keeps a button or icon that stands between words, and hidden text that ends a paragraph. */
function inRunningText(element: Element, siblings: Node[], at: number): Standing | undefined {
  if (element.looks(Style.Hidden)) {
    const isLast = !element.next && !isText(siblings[at + 1]);
    return isLast && element.prose >= SHORTEST_ANSWER ? "peripheral" : undefined;
  }
  const isShown = element.tag === "button" || element.className.startsWith("material-") ||
    (element.tag === "span" && element.hints === 0 && element.style === 0 && element.get("aria-hidden") === "true");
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

function wrapsHeadingText(element: Element): boolean {
  const heading = HEADINGS.has(element.tag) ? element : element.parent!;
  return (element.holds & Holds.Heading) !== 0 || (HEADINGS.has(heading.tag) && heading.size === element.size);
}

/** A button that names something (a question that unfolds, a column to sort by) or is named in a sentence. */
function isLabel(button: Element, inline: boolean): boolean {
  if (HEADINGS.has(button.parent!.tag) && button.parent!.size === button.size) return true;
  if (/^\s*cop(?:y|ied)\b/i.test(button.textStart(200))) return false;
  return inline || button.is(Hint.Tab) || (button.holds & Holds.Heading) !== 0 || button.parent!.tag === "td" ||
    ((button.has("aria-expanded") || button.is(Hint.Folded)) &&
      (button.size > 20 || (button.holds & Holds.Block) !== 0 || button.next?.is(Hint.Folded) === true));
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
