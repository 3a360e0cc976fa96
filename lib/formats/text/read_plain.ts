import type { Document } from "../document.ts";
import { SLICE_SIZE, Slicer } from "../slices.ts";
import type { TextHeading } from "./headings.ts";

const MOST_HEADINGS = 200_000;
/** A page's footer and the next page's header. */
const RFC_PAGE_BREAK = /^\S.{0,100} \[Page \d+\] *$(?:\s{1,200}(?:RFC \d+|Internet[- ]Draft) .*)?/gim;

/** Where text may be cut: at empty lines, or before the items of a list too. */
const GAPS = { paragraphs: /\n\s*\n|$/g, items: /\n\s*\n|\n(?= {0,3}[-*+o•] )|$/g };

/** Reads text as slices of whole paragraphs or items, under its headings. */
export function readPlain(
  text: string,
  format: string,
  headings: TextHeading[] = [],
  unit: keyof typeof GAPS = "paragraphs",
): Document {
  const slicer = new Slicer(text, format);
  const pageBreaks = format === "text" && text.includes("[Page ") ? [...text.matchAll(RFC_PAGE_BREAK)].reverse() : [];
  const cutUpTo = (end: number) => {
    while (pageBreaks.length > 0 && pageBreaks.at(-1)!.index < end) {
      const { 0: lines, index } = pageBreaks.pop()!;
      cutParagraphs(slicer, text, index, unit);
      slicer.cut(Math.min(index + lines.length, end), { peripheral: true });
    }
    cutParagraphs(slicer, text, end, unit);
  };
  for (const { start, level, title, anchor, minor } of headings.length > MOST_HEADINGS ? [] : headings) {
    cutUpTo(start);
    slicer.open(level, { title, anchor, ...minor && { minor } });
  }
  cutUpTo(text.length);
  const document = slicer.finish();
  if (headings.length > MOST_HEADINGS) {
    document.notes.push(`No heading paths: there are over ${MOST_HEADINGS} headings.`);
  }
  return document;
}

/** Reads a file that is not what its format requires as source code, with a note that gives the reason. */
export function readUnparsed(text: string, reason: string): Document {
  return { ...readPlain(text, "code"), notes: [`Read as plain text: ${reason}.`] };
}

/** Cuts up to `end` at gaps, keeping short paragraphs or items together. */
function cutParagraphs(slicer: Slicer, text: string, end: number, unit: keyof typeof GAPS): void {
  const from = slicer.position, size = unit === "items" ? SLICE_SIZE / 2 : SLICE_SIZE;
  let previous = from;
  for (const gap of text.slice(from, end).matchAll(GAPS[unit])) {
    const at = from + gap.index;
    if (at - slicer.position > size && previous - slicer.position > size / 4) slicer.cut(previous);
    previous = at;
  }
  slicer.cut(end);
}
