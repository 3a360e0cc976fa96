import type { Document } from "../../document.ts";
import { DocumentBuilder } from "../builder.ts";
import { linkTarget } from "../link.ts";
import type { Element } from "./element.ts";
import { parseHtml } from "./parse_html.ts";
import { BLOCKS, HEADINGS, words } from "./tags.ts";

const DROPPED = words("script style title nav footer svg button noscript");

/** Reads a page into blocks under their headings. */
export function readHtml(html: string, baseUrl?: string): Document {
  const builder = new DocumentBuilder("html");
  const root = parseHtml(html);
  const collapse = (text: string) => text.replace(/\s+/g, " ").trim();
  let line = "";
  const flush = () => {
    if (line.trim()) builder.add({ kind: "prose", text: collapse(line) });
    line = "";
  };
  const walk = (element: Element) => {
    if (DROPPED.has(element.tag)) return;
    if (BLOCKS.has(element.tag)) flush();
    if (element.id) builder.anchor(element.id);
    const target = element.tag === "a" && linkTarget(element.get("href") ?? "", baseUrl);
    if (HEADINGS.has(element.tag)) builder.heading(Number(element.tag[1]), collapse(element.rawText));
    else if (element.tag === "pre") builder.add({ kind: "code", text: element.rawText });
    else if (target) line += `[${collapse(element.rawText)}](${target})`;
    else for (const child of element.children) typeof child === "string" ? line += child : walk(child);
    if (BLOCKS.has(element.tag)) flush();
  };
  walk(root);
  builder.document.title = collapse(root.find((element) => element.tag === "title")?.rawText ?? "");
  return builder.finish();
}
