import type { Element } from "../parse/element.ts";
import { Hint } from "../survey/hints.ts";
import { Holds } from "../survey/measure.ts";

const FEWEST_LINKS = 3;

/**
 * Drops, and returns, the lists of links in footers and side boxes, such as related questions. They share a question's
 * words and do not answer it. Needs the main content to be chosen.
 */
export function dropLinkLists(root: Element): Element[] {
  const lists: Element[] = [];
  function visit(box: Element, inAside: boolean): void {
    for (const child of box.children) {
      if (typeof child === "string" || child.standing === "dropped") continue;
      const isAside = inAside || (child.standing === "peripheral" && isSideBox(child));
      if (!isAside || child.holds & Holds.Chosen || child.standing === "main") {
        if (child.holds & Holds.Block) visit(child, false);
      } else if (isLinkList(child)) lists.push(child);
      else if (child.holds & Holds.Block) visit(child, true);
    }
  }
  visit(root, false);
  for (const list of lists) list.standing = "dropped";
  return lists;
}

function isSideBox(box: Element): boolean {
  return /^(?:aside|footer|nav)$/.test(box.tag) || box.is(Hint.Aside | Hint.Navigation);
}

function isLinkList(box: Element): boolean {
  return box.linkSize > box.size * 0.7 && (box.holds & (Holds.Link | Holds.H1 | Holds.Pre)) === Holds.Link &&
    box.prose < 300 && box.findAll(({ tag }) => tag === "a").length >= FEWEST_LINKS;
}
