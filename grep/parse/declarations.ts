import { linesOf } from "../../lib/text/lines.ts";
import { outlinerFor } from "./languages.ts";
import { type Declaration, stretches, unitsOf } from "./units.ts";

export type { Declaration };

/** Larger files are generated. */
const MAX_PARSED_CHARACTERS = 2_000_000;

/** The units of a file, in line order. See `Outliner` for `focus`. */
export function declarationsIn(
  path: string,
  text: string,
  focus?: string,
  lines: string[] = linesOf(text),
): Declaration[] {
  const plain = text.includes("\r") ? lines.join("\n").replaceAll("\r", " ") : text;
  const outline = text.length > MAX_PARSED_CHARACTERS ? [] : outlinerFor(path, text)(`${plain}\n`, focus);
  if (outline.length) return unitsOf(outline, lines);
  return stretches(lines, 1, lines.length)
    .map((range) => ({ name: "(lines)", kind: "lines", ...range, commentStart: range.start, wholeEnd: range.end }));
}

/** The units of a file with each outermost declaration left whole, which is quicker to find. */
export function outermostIn(path: string, text: string): Declaration[] {
  return declarationsIn(path, text, "\0").filter(({ header }) => !header);
}

/** The unit that holds a line, or whose comment does. */
export function declarationAt<Unit extends Declaration>(units: Unit[], line: number): Unit | undefined {
  return units.find(({ commentStart, end }) => commentStart <= line && line <= end);
}
