import { cutText } from "../../text/cuts.ts";
import { parseWebUrl } from "../hits.ts";
import { jsonObjectIn, objectsOf, stringOf } from "../json_values.ts";
import type { Listing } from "./mentions.ts";

const MENTION_CHARS = 600;

/** Where a page that MkDocs built says that its search index is. */
export function mkdocsIndexPath(html: string): string | undefined {
  const root = html.match(/\bbase_url\s*=\s*["']([^"']{0,300})["']/)?.[1] ??
    html.match(/"base":\s*"([^"]{0,300})"/)?.[1] ?? html.match(/["']([^"'\s<>]{0,300}?)\/?search\/main\.js/)?.[1];
  const isMkdocs = /mkdocs|search\/main\.js|id="?__config/i.test(html);
  return isMkdocs ? `${(root || ".").replace(/\/$/, "")}/search/search_index.json` : undefined;
}

/** Reads `search_index.json`, which holds the text of every section. */
export function readMkdocsIndex(json: string, indexUrl: string): Listing {
  const root = new URL("..", indexUrl).href;
  const mentions = objectsOf(jsonObjectIn(json)?.docs).flatMap(({ location, title, text }) => {
    const url = parseWebUrl(stringOf(location), root)?.href;
    const plain = stringOf(text).replace(/<\/?[a-z][^<>]*>/g, " ");
    return url
      ? cutText(plain, MENTION_CHARS).map(({ start, end }) => ({
        url,
        text: `${stringOf(title)}: ${plain.slice(start, end)}`,
      }))
      : [];
  });
  return { mentions };
}
