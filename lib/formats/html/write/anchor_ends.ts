import type { Document } from "../../document.ts";
import type { Element } from "../parse/element.ts";
import { BLOCKS } from "../parse/tags.ts";

/** The fragment that leads to an element. */
export function anchorOf(element: Element): string | undefined {
  return element.id || (element.tag === "a" && element.get("name")) || undefined;
}

/**
 * Finds where the text ends that an anchor without a heading names. Reference pages mark each entry alike, so an entry
 * runs to the next such mark, or to the next heading. Any other anchor names its own element.
 */
export class AnchorEnds {
  #met = new Map<string, Element>();
  #ownEnds = new Map<Element, number>();

  meet(name: string, element: Element): void {
    if (!this.#met.has(name)) this.#met.set(name, element);
  }

  /** Notes the number of blocks that there are at an element's end. */
  leave(element: Element, blocks: number): void {
    if (element.id !== "") this.#ownEnds.set(element, blocks);
  }

  /** `headed` are the anchors that lead to a heading. */
  resolve({ anchors, blocks }: Document, headed: Set<string>): Record<string, number> {
    const lastMain = blocks.findLastIndex(({ peripheral }) => !peripheral);
    /** For each block, the end of the run of blocks of its section that it is in. */
    const runEnds: number[] = new Array(blocks.length);
    for (let at = blocks.length - 1; at >= 0; at--) {
      const next = blocks[at + 1];
      runEnds[at] = next && next.section === blocks[at].section && at !== lastMain ? runEnds[at + 1] : at + 1;
    }
    const ends: Record<string, number> = Object.create(null);
    for (const names of this.#alike(headed)) {
      let next = Infinity;
      for (let at = names.length - 1; at >= 0; at--) {
        const name = names[at], start = anchors[name], element = this.#met.get(name)!;
        if (anchors[names[at + 1]] > start) next = anchors[names[at + 1]];
        if (!blocks[start]) continue;
        const own = this.#ownEnds.get(element) ?? start + 1;
        const runsOn = (names.length > 1 || element.size === 0) &&
          !/^(?:t[rdh]|li)$/.test(element.closest(({ tag }) => BLOCKS.has(tag))!.tag);
        ends[name] = Math.max(
          own,
          start + 1,
          runsOn ? Math.min(next, runEnds[start]) : 0,
        );
      }
    }
    return ends;
  }

  /** The anchors in groups, each of those that start sibling boxes of one kind. */
  #alike(headed: Set<string>): string[][] {
    const byParent = new Map<Element | undefined, Map<string, string[]>>();
    for (const [name, element] of this.#met) {
      if (headed.has(name)) continue;
      let box = element;
      while (box.parent?.parent && !BLOCKS.has(box.tag) && startsParent(box)) box = box.parent;
      const kind = `${element.tag} ${box.tag} ${box.className}`;
      const groups = byParent.get(box.parent) ?? byParent.set(box.parent, new Map()).get(box.parent)!;
      groups.get(kind)?.push(name) ?? groups.set(kind, [name]);
    }
    return [...byParent.values()].flatMap((groups) => [...groups.values()]);
  }
}

/** Whether an element starts a box that is one entry, and not the box around all of them. */
function startsParent(element: Element): boolean {
  const { children } = element.parent!;
  const first = children.find((child) => typeof child !== "string" || child.trim() !== "");
  return first === element &&
    !children.some((other) =>
      typeof other !== "string" && other !== element && other.tag === element.tag && anchorOf(other)
    );
}
