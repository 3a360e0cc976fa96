import type { Rankable } from "../rank/rank.ts";
import { type Document, headingPath } from "../formats/document.ts";
import type { Passage } from "./passages.ts";

/** A page's passages as the ranker takes them. Those of several pages may be ranked together. */
export function rankables(document: Document, passages: Passage[]): Rankable[] {
  const paths = new Map<number | undefined, string[]>();
  return passages.map(({ text, section, first }) => {
    if (!paths.has(section)) paths.set(section, headingPath(document, section));
    const headings = paths.get(section)!;
    return { text, headings, group: headings, peripheral: document.blocks[first].peripheral };
  });
}
