import { headingPath } from "../../lib/formats/document.ts";
import { readDocument } from "../../lib/formats/read.ts";

export const utf8 = (text) => new TextEncoder().encode(text);
export const latin1 = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));

/** Reads text or bytes as a file of that name would be read. */
export function read(content, name = "", options = {}) {
  return readDocument(typeof content === "string" ? utf8(content) : content, { name, ...options });
}

export const texts = (document) => document.blocks.map(({ text }) => text);
export const mainTexts = (document) => document.blocks.filter((block) => !block.peripheral).map(({ text }) => text);

export function blockWith(document, text) {
  const block = document.blocks.find((candidate) => candidate.text.includes(text));
  if (!block) throw new Error(`No block holds ${JSON.stringify(text)}: ${JSON.stringify(texts(document))}`);
  return block;
}

/** The heading path of the first block that holds `text`. */
export const pathOf = (document, text) => headingPath(document, blockWith(document, text).section).join(" > ");

/** The texts of the blocks that the block holding `text` needs. */
export const neededBy = (document, text) =>
  (blockWith(document, text).needs ?? []).map((at) => document.blocks[at].text);

export const rejoined = (document) => document.blocks.map(({ glue, text }) => glue + text).join("");
