import { oneLine, printableJson } from "../../lib/text/printable.ts";
import type { Match, SourceBlock } from "../result.ts";
import { visible } from "./text.ts";

const LONGEST_MATCH = 200;
const BEFORE_MATCH = 50;

/** A block under its heading, after a blank line. */
export function sourceBlockLines(path: string, { start, end, text }: SourceBlock): string[] {
  return [
    "",
    `Source block ${printableJson(path)} lines ${start}-${end}:`,
    ...visible(text).split("\n").map((line, at) => `${start + at}: ${line}`),
  ];
}

/** Single lines under their file and declaration. Files keep their order, and each starts with a blank line. */
export function matchLines(matches: Match[]): string[] {
  return [...Map.groupBy(matches, ({ path }) => path)].flatMap(([path, own]) => [
    "",
    `Matches in ${printableJson(path)}:`,
    ...own.sort((a, b) => a.line - b.line).flatMap(({ line, text, declaration }, at) => [
      ...declaration === own[at - 1]?.declaration
        ? []
        : [declaration ? ` in ${oneLine(declaration)}` : " at top level"],
      `${line}: ${visible(text)}`,
    ]),
  ]);
}

/** The text of a `Match`: a short line whole, and of a long one the part around `column`, with `…` at each cut. */
export function clipLine(line: string, column = 0): string {
  if (line.length <= LONGEST_MATCH) return line;
  const start = Math.max(0, Math.min(column - BEFORE_MATCH, line.length - LONGEST_MATCH));
  const end = start + LONGEST_MATCH;
  // A cut may fall inside a surrogate pair.
  const part = line.slice(start, end).replace(/^\p{Cs}|\p{Cs}$/gu, "");
  return `${start ? "…" : ""}${part}${end < line.length ? "…" : ""}`;
}
