import { readHtml } from "../../../lib/formats/html/read_html.ts";
import { renderPassages } from "../../../lib/select/render.ts";

export const BASE = "https://example.org/docs/page";
export const PARAGRAPH =
  "The service reads its settings once, at start, and each of them changes what its users can do.";

export const read = (html, url = BASE) => readHtml(html, url);

/** The main blocks as they print. */
export function printed(document) {
  const passages = document.blocks.flatMap((block, at) => block.peripheral ? [] : [{ first: at, last: at }]);
  return renderPassages(document, passages, { whole: true, needed: new Set() });
}
