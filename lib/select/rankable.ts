import type { Rankable } from "../rank/rank.ts";
import { type Block, type Document, headingPath } from "../formats/document.ts";
import type { Passage } from "./passages.ts";

/** A page's passages as the ranker takes them. Those of several pages may be ranked together. */
export function rankables(document: Document, passages: Passage[]): Rankable[] {
  const paths = new Map<number | undefined, string[]>();
  return passages.map((passage) => {
    const { text, section, first } = passage, { peripheral, hidden, kind } = document.blocks[first];
    if (!paths.has(section)) paths.set(section, headingPath(document, section));
    const headings = paths.get(section)!;
    const linkShare = linkShareOf(passage, document.blocks);
    return { text, headings, group: headings, peripheral, hidden, code: kind === "code", linkShare };
  });
}

/** How much of a passage is the text of links, from 0 to 1. */
export function linkShareOf({ first, last, part, text }: Passage, blocks: Block[]): number {
  let linked = 0;
  for (let at = first; at <= last; at++) {
    const source = blocks[at].text.slice(part?.start, part?.end);
    if (blocks[at].kind === "code" || !source.includes("](")) continue;
    for (const [, label] of source.matchAll(/\[([^[\]\n]*)\]\(/g)) linked += label.length;
  }
  return Math.min(1, linked / (text.length || 1));
}
