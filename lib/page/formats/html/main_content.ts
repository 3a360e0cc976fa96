import type { Element } from "./element.ts";
import { Hint } from "./hints.ts";
import { Holds } from "./measure.ts";

import { words } from "./tags.ts";

export const T: Record<string, number> = {
  declared: 0.5,
  named: 0.75,
  main: 0.25,
  any: 2,
  box: 0.4,
  dense: 0.8,
  links: 3,
  img: 500,
  lw: 0.2,
};
const CONTAINERS = words("article center div form main noscript section slot table tbody td tr span font");

/** Marks an element as main, whatever surrounds it. */
export function choose(element: Element): void {
  element.standing = "main";
  for (let at = element.parent; at && !(at.holds & Holds.Chosen); at = at.parent) at.holds |= Holds.Chosen;
}

/** The deepest element that holds nearly all of the page's prose; less will do if the page declares it as its content. */
export function findMain(root: Element): Element {
  let main = root;
  for (let at: Element | undefined = root; at; at = largestChild(at)) {
    const share = weight(at) / Math.max(weight(main), 1);
    const needed = at.tag === "main"
      ? T.main
      : at.tag === "article"
      ? T.declared
      : at.is(Hint.Content)
      ? T.named
      : T.any;
    if (share >= needed && !hasTwin(at)) main = at;
  }
  return main;
}

function weight(element: Element): number {
  return element.prose + element.linkSize * T.lw;
}

function largestChild(parent: Element): Element | undefined {
  let largest: Element | undefined;
  for (const child of parent.children) {
    if (typeof child === "string" || child.standing !== "plain" || !(child.holds & Holds.Block)) continue;
    if (child.tag === "main" || child.holds & Holds.Main) {
      if (weight(child) > weight(parent) / 4) return child;
    }
    if (!largest || weight(child) > weight(largest)) largest = child;
  }
  return largest && (CONTAINERS.has(largest.tag) || largest.tag.includes("-")) ? largest : undefined;
}

/** One of several alike is a part of the content, however large it is. */
function hasTwin(element: Element): boolean {
  return element.parent?.elements.some((other) =>
    other !== element && other.tag === element.tag && other.className === element.className && other.prose > 20
  ) ?? false;
}
