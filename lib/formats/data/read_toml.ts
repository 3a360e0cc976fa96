import type { Document } from "../document.ts";
import type { TextHeading } from "../text/headings.ts";
import { readPlain } from "../text/read_plain.ts";

/** A string of several lines, which may hold anything, or a table's header. */
const STRING_OR_HEADER =
  /"""[^]*?(?:"""|$(?![^]))|'''[^]*?(?:'''|$(?![^]))|^\[\[?([^[\]\n,=]+)\]\]?[ \t]*(?:[#;].*)?$/gm;

/** Reads TOML and INI files as text, with each `[table]` as a heading. */
export function readToml(text: string): Document {
  const headings: TextHeading[] = [];
  for (const { 0: line, 1: name, index: start } of text.matchAll(STRING_OR_HEADER)) {
    if (name) headings.push({ start, end: start + line.length, level: 1, title: name.trim(), anchor: name.trim() });
  }
  return readPlain(text, "toml", headings);
}
