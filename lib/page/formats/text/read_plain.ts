import type { Document } from "../../document.ts";
import { SLICE_SIZE, Slicer } from "../slices.ts";
import { findHeadings, type TextHeading } from "./headings.ts";

/** Reads text as slices of whole paragraphs, under its headings. Source code and logs have none. */
export function readPlain(text: string, format: string, headings?: TextHeading[]): Document {
  const slicer = new Slicer(text, format);
  for (const { start, level, title, anchor } of headings ?? (format === "text" ? findHeadings(text) : [])) {
    cutParagraphs(slicer, text, start);
    slicer.builder.heading(level, title, { anchor });
  }
  cutParagraphs(slicer, text, text.length);
  return slicer.finish();
}

/** Cuts up to `end` at blank lines, keeping short paragraphs together. */
function cutParagraphs(slicer: Slicer, text: string, end: number): void {
  const from = slicer.position;
  let previous = from;
  for (const gap of text.slice(from, end).matchAll(/\n[ \t\f]*\n|$/g)) {
    const at = from + gap.index;
    if (at - slicer.position > SLICE_SIZE && previous - slicer.position > SLICE_SIZE / 4) slicer.cut(previous);
    previous = at;
  }
  slicer.cut(end);
}
