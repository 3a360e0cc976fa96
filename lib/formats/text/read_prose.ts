import type { Document } from "../document.ts";
import { findHeadings } from "./headings.ts";
import { manHeadings } from "./man_page.ts";
import { looksLikeLog, readLog } from "./read_log.ts";
import { readPlain } from "./read_plain.ts";
import { releaseHeadings } from "./releases.ts";

/** Reads plain text as what it turns out to be: a manual page, a list of releases, prose with headings, or a log. */
export function readProse(text: string): Document {
  const ofManual = manHeadings(text);
  if (ofManual.length > 0) return readPlain(text, "text", ofManual);
  const releases = releaseHeadings(text), headings = findHeadings(text);
  if (releases.length === 0) {
    return headings.length < 3 && looksLikeLog(text) ? readLog(text) : readPlain(text, "text", headings);
  }

  // A release's title may be underlined too, and is then found twice.
  let next = 0;
  const others = headings.filter(({ start, end }) => {
    while (next < releases.length && releases[next].end <= start) next++;
    return !(releases[next]?.start < end);
  });
  const isUnderlined = headings.length - others.length > releases.length * 0.9;
  const nested = [...releases, ...others.map((heading) => ({ ...heading, level: heading.level + 1 }))];
  return readPlain(text, "text", isUnderlined ? headings : nested.sort((a, b) => a.start - b.start), "items");
}
