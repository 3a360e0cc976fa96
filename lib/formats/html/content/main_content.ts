import { isCode } from "../write/code.ts";
import type { Element, Node } from "../parse/element.ts";
import { holdsDataTable, isBuiltAsFurniture, SENTENCE } from "./evidence.ts";
import { Hint } from "../survey/hints.ts";
import { Holds } from "../survey/measure.ts";
import { isLayout } from "../write/table.ts";
import { words } from "../parse/tags.ts";

const SHORT_PAGE = 1500;
/** This much prose is content wherever it stands. */
const LONG_TEXT = 1000;
const CONTAINERS = words("article center div font form main noscript section slot span table tbody td tr");
const TEXT_BLOCKS = words("blockquote details dl ol p table ul");

/** Marks an element as main, whatever surrounds it. */
export function choose(element: Element): void {
  element.standing = "main";
  for (let at = element.parent; at && !(at.holds & Holds.Chosen); at = at.parent) at.holds |= Holds.Chosen;
}

/** Follows the text down the tree, to the deepest box that still holds enough of it to be the main content. */
export function findMain(root: Element): Element {
  let main = root;
  for (let at = largestBox(root); at; at = largestBox(at)) {
    // Trimming a short page gains little, and may cost much of it.
    if (
      weight(main) < SHORT_PAGE && at.tag !== "main" && at.tag !== "article" && (main !== root || !at.is(Hint.Content))
    ) continue;
    if (
      weight(at) >= neededShare(at) * Math.max(weight(main), 1) && !hasTwin(at) && at.tag !== "tr" && at.tag !== "tbody"
    ) main = at;
  }
  return main;
}

/** The more plainly a page declares a box to be its content, the less of the text it has to hold. */
function neededShare(box: Element): number {
  return box.tag === "main" ? 0.25 : box.tag === "article" ? 0.5 : box.is(Hint.Content) ? 0.7 : 0.85;
}

function weight(element: Element): number {
  return element.prose + element.linkSize / 5;
}

function largestBox(parent: Element): Element | undefined {
  if (parent.tag === "table" && !isLayout(parent)) return undefined;
  let largest: Element | undefined;
  for (const child of parent.children) {
    if (typeof child === "string" || child.standing !== "plain") continue;
    if ((child.tag === "main" || child.holds & Holds.Main) && weight(child) > weight(parent) / 4) return child;
    if (!largest || weight(child) > weight(largest)) largest = child;
  }
  if (
    !largest || !(largest.holds & Holds.Block) || isCode(largest) || largest.is(Hint.Note | Hint.Panel | Hint.Folded)
  ) return undefined;
  if (parent.children.some((child) => child !== largest && isContent(child))) return undefined;
  const isTitled = parent.children.some((child) => typeof child !== "string" && child.tag === "h1");
  if (isTitled && neededShare(largest) > 0.7) return undefined;
  return CONTAINERS.has(largest.tag) || largest.tag.includes("-") ? largest : undefined;
}

/** What must not be left outside the main content when it stands beside it. */
function isContent(node: Node): boolean {
  if (typeof node === "string") return node.trim().length >= SENTENCE / 4;
  if (node.standing !== "plain") return false;
  if (
    node.is(Hint.Footnote | Hint.Panel) || node.tag === "pre" || node.holds & Holds.Pre || /^h[2-6]$/.test(node.tag)
  ) return true;
  if (node.prose > 0 && /\b(?:replies|answers)\b/.test(`${node.className} ${node.id}`)) return true;
  return (TEXT_BLOCKS.has(node.tag) || node.is(Hint.Note)) && node.prose > node.linkSize;
}

/** A box with a sibling of the same tag and class is only a part of the content. */
function hasTwin(box: Element): boolean {
  return box.parent!.elements.some((other) =>
    other !== box && other.tag === box.tag && other.className === box.className &&
    other.prose > (box.tag === "article" ? 0 : 20)
  );
}

/**
 * Takes in the content that stands beside the main box: a second box of its kind, a table, a sample, or paragraphs of
 * the same article. Returns the box that holds it all, in which everything else becomes peripheral.
 */
export function widenMain(main: Element): Element {
  const article = main.closest(({ tag }) => tag === "article" || tag === "main") ??
    main.closest(({ holds }) => holds & Holds.H1);
  const kind = main.className === "" && main.tag !== "article" ? undefined : kindOf(main);
  let widest = main, others: Element[] = [], inArticle = article !== main;
  for (let at = main; at.parent; at = at.parent) {
    const boxes = at.parent.elements.filter((box) => box !== at && box.standing === "plain");
    const isSecond = (box: Element) =>
      kindOf(box) === kind && box.prose > 20 + box.linkSize && (box.className !== "" || !isBuiltAsFurniture(box));
    // Comments may outweigh what they are about, which stands before them.
    const isDisplaced = (box: Element) =>
      main.holds & Holds.Post && box.size >= 2 * SENTENCE && !main.is(Hint.PostBody | Hint.Content) && box.next === at;
    const belongs = (box: Element) =>
      box.size > 0 &&
      (isSecond(box) || (kind && box.find(isSecond)) || (inArticle && (readsAsContent(box) || isDisplaced(box))) ||
        isLongText(box) || holdsDataTable(box) ||
        (at === main && box.holds & Holds.Heading && box.tag === "section" && readsAsContent(box)));
    const rest = boxes.filter((box) => !belongs(box));
    others = others.concat(rest);
    if (rest.length < boxes.length) {
      widest = at.parent;
      for (const box of others.splice(0)) box.standing = "peripheral";
    }
    if (at.parent === article) inArticle = false;
  }
  return widest;
}

function kindOf({ tag, className }: Element): string {
  return `${tag} ${className}`;
}

function readsAsContent(box: Element): boolean {
  if (box.holds & Holds.Pre || holdsDataTable(box)) return true;
  if (box.linkSize > box.size / 4 || box.holds & Holds.Post) return false;
  const isText = TEXT_BLOCKS.has(box.tag) || box.holds & Holds.Paragraph || box.find(({ tag }) => TEXT_BLOCKS.has(tag));
  return !!isText && (box.prose > LONG_TEXT / 2 || !isBuiltAsFurniture(box));
}

/** A notice about cookies may be long too. */
function isLongText(box: Element): boolean {
  return box.prose > LONG_TEXT && box.linkSize < box.size / 6 &&
    (box.holds & (Holds.Paragraph | Holds.Post)) === Holds.Paragraph && !/\bcookies\b/i.test(box.textStart(500));
}
