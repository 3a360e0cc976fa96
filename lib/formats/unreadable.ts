import { withoutUnreadable } from "../text/printable.ts";
import type { Document } from "./document.ts";

/** Takes the characters that only a program can read out of all of a document's text, and says so in a note. */
export function dropUnreadable(document: Document): Document {
  let dropped = false;
  const readable = (text: string): string => {
    const kept = withoutUnreadable(text);
    dropped ||= kept.length < text.length;
    return kept;
  };
  document.title = readable(document.title);
  for (const section of document.sections) section.title = readable(section.title);
  for (const link of document.links) link.text = readable(link.text);
  if (document.furniture) document.furniture = document.furniture.map(readable);
  for (const block of document.blocks) {
    block.text = readable(block.text);
    if (block.text === "") block.kind = "heading";
  }
  if (dropped) document.notes.push("Left out: invisible characters, such as Unicode tags, that no reader can see.");
  return document;
}
