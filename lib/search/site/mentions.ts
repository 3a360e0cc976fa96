import type { Document } from "../../formats/document.ts";
import { withoutLinkTargets } from "../../formats/link.ts";

/** Something that a site says about one of its pages: a title, an index entry, a link with the words around it. */
export interface Mention {
  url: string;
  text: string;
}

/** What one of a site's lists tells about its pages. */
export interface Listing {
  mentions: Mention[];
  /** From a full-text index: how well each page's words match a text's. */
  wordScores?: (text: string) => Map<string, number>;
  /** From a full-text index: how many distinct words each page has. */
  lengths?: Map<string, number>;
  /** It covers the pages' text, so their links would add little. */
  isFullText?: boolean;
}

/** A paragraph, list entry or table row, with its links as `[text](url)`. */
export interface Entry {
  text: string;
  /** How many lists it is in. */
  depth: number;
}

const LINK = /\[([^[\]]{0,300})\]\((https?:[^()\s]+)\)/g;
/** The words kept on each side of a link, in characters. */
const REACH = 100;
const MOST_LINKS_IN_A_ROW = 4;

/** The links of a page, those in its navigation included. */
export function mentionsIn(document: Document): Mention[] {
  return mentionsInText(document).concat(document.links);
}

export function targetsIn(text: string): string[] {
  return [...text.matchAll(LINK)].map(([, , url]) => url);
}

function mentionsInText({ blocks }: Document): Mention[] {
  const entries = blocks.filter(({ kind }) => kind !== "code")
    .map(({ kind, text }) => ({ text, depth: kind === "item" ? 1 + text.search(/\S/) : 0 }));
  return mentionsAmong(entries);
}

/** Each link with the words around it, the entry that it is nested under, and the description that follows it. */
export function mentionsAmong(entries: Entry[]): Mention[] {
  const parents: Entry[] = [];
  return entries.flatMap(({ text, depth }, at) => {
    while (parents.length > 0 && parents.at(-1)!.depth >= depth) parents.pop();
    const parent = parents.at(-1)?.text ?? "";
    const plain = withoutLinkTargets(text);
    if (depth > 0) parents.push({ text: plain.slice(0, REACH), depth });
    const links = [...text.matchAll(LINK)];
    // In a long row of links, the neighbours say nothing about each other.
    if (links.length > MOST_LINKS_IN_A_ROW && plain.length < links.length * 40) {
      return links.map(([, label, url]) => ({ url, text: label }));
    }
    const next = entries[at + 1]?.text ?? "";
    const isBare = links.length === 1 && plain.length - links[0][1].length < 5;
    const description = isBare && !/^\W*\[/.test(next) ? withoutLinkTargets(next.slice(0, 4 * REACH)) : "";
    return links.map(({ 0: written, 1: label, 2: url, index }) => {
      const end = index + written.length;
      const before = wordsIn(text.slice(Math.max(0, index - 4 * REACH), index)).slice(-REACH);
      const after = `${wordsIn(text.slice(end, end + 4 * REACH))} ${description}`.slice(0, REACH);
      return { url, text: `${parent} ${before}${label}${after}` };
    });
  });
}

/** A slice may begin or end inside a link's target. */
function wordsIn(slice: string): string {
  return slice.replace(/\]\([^()\s]*\)?|^[^()\s]*\)|\[/g, "");
}
