import type { Document } from "../../page/document.ts";
import { withoutLinkTargets } from "../../page/formats/link.ts";

/** Something that a site says about one of its pages: a title, an index entry, a link with the words around it. */
export interface Lead {
  url: string;
  text: string;
}

/** What one of a site's lists tells about its pages. */
export interface Listing {
  leads: Lead[];
  /** From a full-text index: how well each page's words match the question. */
  wordScores?: Map<string, number>;
}

const LINK = /\]\((https?:[^()\s]+)\)/g;
/** The words kept on each side of a link, in characters. */
const REACH = 120;
const MOST_LINKS_IN_A_ROW = 4;

/** Every link of a page. One in the text comes with its surroundings, and with its description if it is a term. */
export function leadsIn(document: Document): Lead[] {
  const leads: Lead[] = [];
  let parentItem = "";
  for (const { kind, text } of document.blocks) {
    if (kind === "code") continue;
    // An index nests "of a table" under "locking".
    const isNested = kind === "item" && /^\s/.test(text);
    const links = [...text.matchAll(LINK)];
    if (!isNested) parentItem = kind === "item" ? withoutLinkTargets(text).slice(0, REACH) : "";
    // In a long row of links, the neighbours say nothing about each other.
    if (links.length > MOST_LINKS_IN_A_ROW && withoutLinkTargets(text).length < links.length * 40) continue;
    for (const { 0: written, 1: url, index } of links) {
      const opening = text.lastIndexOf("[", index);
      const before = withoutLinkTargets(text.slice(Math.max(0, opening - 4 * REACH), opening)).slice(-REACH);
      const after = withoutLinkTargets(text.slice(index + written.length, index + 4 * REACH)).slice(0, REACH);
      leads.push({ url, text: `${isNested ? parentItem : ""} ${before}${text.slice(opening + 1, index)}${after}` });
    }
  }
  return leads.concat(document.links);
}
