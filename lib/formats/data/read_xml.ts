import type { Document } from "../document.ts";
import { sliceTree } from "./slice_tree.ts";
import { DataTree } from "./tree.ts";

/** A comment or CDATA section, which may hold anything, or a tag: its slash, name and attributes. */
const MARKUP =
  /<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)|<(\/?)([\p{L}_][^\s<>/]*)(?![^\s<>/])((?:[^<>"']|"[^<"]*"|'[^<']*'){0,4096})>/gu;
const NAMING_ATTRIBUTE = /\s(?:name|id|key|title)=["']([^"']+)/;

/** Reads XML. It only looks for where elements start and end, so entities are never expanded or fetched. */
export function readXml(text: string): Document {
  const tree = new DataTree(text);
  let contentStart = 0, nextStart: number | undefined;
  for (const { 0: markup, 1: slash, 2: name, 3: attributes, index } of text.matchAll(MARKUP)) {
    const end = index + markup.length;
    if (name === undefined) {
      // A comment describes the element after it.
      if (markup[2] === "-") nextStart ??= index;
      continue;
    }
    if (slash) {
      const words = tree.atLabel ? text.slice(contentStart, index).replace(/^\s*<!\[CDATA\[|\]\]>/g, "").trim() : "";
      if (words && !words.includes("<")) tree.label(words, 1);
      tree.close(end);
    } else {
      tree.open(name, nextStart ?? index);
      const label = attributes && NAMING_ATTRIBUTE.exec(attributes)?.[1];
      if (label) tree.label(label);
      if (attributes.endsWith("/")) tree.close(end);
    }
    contentStart = end;
    nextStart = undefined;
  }
  return sliceTree(text, "xml", tree.finish());
}
