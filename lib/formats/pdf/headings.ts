import type { Line } from "./lines.ts";
import { withoutLinkTargets } from "../link.ts";
import type { Bookmark } from "./bookmarks.ts";
import { joinWrapped } from "./line_breaks.ts";

/** A heading that stands before line `at` of its page, and takes the place of `span` lines. */
export interface PdfHeading {
  at: number;
  span: number;
  level: number;
  title: string;
}

/** The size and font of most of the text. */
export interface BodyStyle {
  size: number;
  font: string;
}

const MOST_LINES = 3;
/** What a page may print before a bookmark's title, once reduced to letters and digits: "3.2", "Appendix B". */
const NUMBERING = /^(?:\p{L}{0,9}\d+[章节節]?|(?:appendix|annex|part|chapter)?(?:[a-z]|[ivx]+))?$/u;

/** The headings of one page from its bookmarks. Where the page prints the title, its own wording is used. */
export function bookmarkedHeadings(lines: Line[], bookmarks: Bookmark[], body: BodyStyle): PdfHeading[] {
  const letters = lines.map(({ text }) => lettersOf(text)), taken = new Set<number>();
  let previous = 0;
  return bookmarks.map(({ title, level, y }) => {
    const wanted = lettersOf(title);
    let best: PdfHeading | undefined, nearest = Infinity;
    for (let at = 0; at < lines.length && wanted; at++) {
      for (let span = 1, printed = ""; span <= MOST_LINES && at + span <= lines.length; span++) {
        if (taken.has(at + span - 1) || !letters[at + span - 1]) break;
        printed += letters[at + span - 1];
        if (!printed.endsWith(wanted) || !NUMBERING.test(printed.slice(0, -wanted.length))) continue;
        if (span > 1 && printed !== wanted && lines[at].size < body.size * 1.05) continue;
        const distance = y === undefined ? -lines[at].size : Math.abs(lines[at].y - y);
        if (distance < nearest) {
          [best, nearest] = [{ at, span, level, title: titleOf(lines.slice(at, at + span)) }, distance];
        }
      }
    }
    const below = lines.findIndex((line, at) => at >= previous && line.y >= (y ?? 0));
    const heading = best ?? { at: below < 0 ? lines.length : below, span: 0, level, title };
    for (let at = heading.at; at < heading.at + heading.span; at++) taken.add(at);
    previous = heading.at + heading.span;
    return heading;
  }).sort((a, b) => a.at - b.at);
}

/** The headings of one page from their look: short lines in a larger size, or numbered and in another font. */
export function styledHeadings(lines: Line[], body: BodyStyle): PdfHeading[] {
  const headings: PdfHeading[] = [];
  for (let at = 0, span = 1; at < lines.length; at += span) {
    const { size, font, kind, y, turned } = lines[at];
    const continues = (line?: Line) =>
      line?.font === font && line.kind === "text" && Math.abs(line.size - size) < 0.2 &&
      Math.abs(line.y - y) < size * 1.5 * span;
    for (span = 1; continues(lines[at + span]);) span++;
    if (span > MOST_LINES || kind === "code" || turned || lines[at].row) continue;
    const title = titleOf(lines.slice(at, at + span));
    if (title.length > 150 || !/\p{L}{2}/u.test(title) || /[,;]$|\. ?\. ?\d+$/.test(title)) continue;
    const number = /^(?:\d{1,2}(?:\.\d{1,2})*\.?|[IVX]+\.) \p{Lu}/u.exec(title)?.[0];
    if (kind === "row" && (!number || /\d$/.test(title))) continue;
    // Levels only have to grow inwards.
    if (size > body.size * 1.12) headings.push({ at, span, level: -Math.round(size), title });
    else if (number && span === 1 && font !== body.font && size > body.size * 0.95 && !/[.\d]$/.test(title)) {
      headings.push({ at, span, level: number.split(/\.\d/).length, title });
    }
  }
  return headings;
}

function titleOf(lines: Line[]): string {
  const texts = lines.map(({ text, kind }) => kind === "row" ? text.replaceAll(" | ", " ") : text);
  return withoutLinkTargets(texts.reduce(joinWrapped));
}

function lettersOf(text: string): string {
  return withoutLinkTargets(text).normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}
