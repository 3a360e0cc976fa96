import { slug } from "github-slugger";
import type { Document } from "../document.ts";
import type { TextHeading } from "../text/headings.ts";
import { readPlain } from "../text/read_plain.ts";

const FENCE_OR_HEADING = /^[ \t]{0,12}(?:(`{3,}|~{3,})|(#{1,6}) (.+))/gm;

/** Reads Markdown that has too many lines or blocks to parse as slices under its `#` headings. */
export function readLongMarkdown(text: string, mostLines: number): Document {
  const headings: TextHeading[] = [];
  let open = "";
  for (const { 0: line, 1: fence, 2: marks, 3: title, index: start } of text.matchAll(FENCE_OR_HEADING)) {
    if (fence) open = open === "" ? fence : fence.startsWith(open) ? "" : open;
    else if (!open) headings.push({ start, end: start + line.length, level: marks.length, title, anchor: slug(title) });
    if (headings.length > mostLines) break;
  }
  const document = readPlain(text, "markdown", headings);
  document.notes.push(`Links and tables are quoted as written: the file has too many lines or blocks to parse.`);
  return document;
}
