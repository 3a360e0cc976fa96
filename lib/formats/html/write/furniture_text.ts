import { collapse, type Element } from "../parse/element.ts";
import { BLOCKS, UNREAD } from "../parse/tags.ts";
import { Style } from "../style/style.ts";
import { standsApart } from "./word_gaps.ts";
import { Holds } from "../survey/measure.ts";

const UNSEEN = Style.Hidden | Style.Unreadable | Style.ReaderOnly;

/** The visible text of the elements that were dropped, such as menus and footers, as paragraphs. Each is given once. */
export function furnitureText(dropped: Element[]): string[] {
  const paragraphs = new Set<string>();
  let line = "", hasText = false;

  function endLine(): void {
    if (hasText) paragraphs.add(collapse(line));
    hasText = false;
    line = "";
  }

  function visit(element: Element): void {
    const { tag, children } = element;
    if (tag === "br") line += " ";
    if (element.size === 0 || element.looks(UNSEEN) || UNREAD.has(tag) || tag === "template" || tag === "noscript") {
      return;
    }
    const isBlock = BLOCKS.has(tag),
      gap = !isBlock && (tag === "a" && !(element.parent!.holds & Holds.OwnText) || standsApart(element)) ? " " : "";
    if (isBlock) endLine();
    if (hasText) line += gap;
    for (let at = 0; at < children.length; at++) {
      const child = children[at];
      if (typeof child !== "string") visit(child);
      else if (hasText || child !== " ") {
        hasText = true;
        line += child;
      }
    }
    line += gap;
    if (isBlock) endLine();
  }

  for (const element of dropped) {
    if (!element.closest((at) => at.looks(UNSEEN))) visit(element);
    endLine();
  }
  return [...paragraphs].filter((text) => /[\p{L}\p{N}]/u.test(text));
}
