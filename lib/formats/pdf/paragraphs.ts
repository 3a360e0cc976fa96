import type { Block } from "../document.ts";
import { type Line, spaces } from "./lines.ts";
import { joinWrapped, mayBreakOff } from "./line_breaks.ts";
import { extent, MARKER } from "./runs.ts";

const SENTENCE_END = /[.!?:。！？：]["'”’)]?$/;
const CONTENTS_ENTRY = /\. ?\. ?\. ?\w+$/;

/** Groups lines into paragraphs, code and rows. `leading` is the usual distance between two lines, in ems. */
export function blocksOf(lines: Line[], leading: number): (Pick<Block, "kind" | "text"> & Pick<Line, "row">)[] {
  const groups: Line[][] = [];
  for (const line of lines) {
    const group = groups.at(-1);
    if (group && continues(group, line, leading)) group.push(line);
    else groups.push([line]);
  }
  return groups.map((group) => {
    const [{ kind, text, row }] = group;
    if (kind === "row") return { kind, text, row };
    if (kind === "code") return { kind, text: codeText(group) };
    return { kind: MARKER.test(text) ? "item" : "prose", text: proseText(group) };
  });
}

function continues(group: Line[], line: Line, leading: number): boolean {
  const [first] = group, last = group.at(-1)!, drop = (line.y - last.y) / line.size;
  if (first.kind === "row" || line.kind === "row") return false;
  if (first.kind === "code") return line.kind === "code" && line.column === last.column && drop < leading * 3.3;
  if (Math.abs(line.size - last.size) > last.size * 0.12) return false;
  const breaksOff = mayBreakOff(group.slice(-4).map(({ text }) => text).join(""));
  const ended = SENTENCE_END.test(last.text.slice(-2)) && !(breaksOff && !/^\p{Lu}/u.test(line.text));
  if (line.column !== last.column) return !ended && line.kind === "text" && /^\p{Ll}/u.test(line.text);
  if (drop > leading * 1.22 || CONTENTS_ENTRY.test(last.text.slice(-12))) return false;
  const room = (last.column.right - last.right) / last.size, indent = (line.left - last.left) / line.size;
  // A paragraph's line may happen to hold nothing but a name or a URL in code type.
  if (line.kind === "code" && breaksOff && !/^\S+ /.test(line.text)) return Math.abs(indent) < 0.3;
  if (line.kind === "code") return !ended && room < 3 && Math.abs(indent) < 0.3;
  if (MARKER.test(line.text) && (ended || room > 3 || MARKER.test(first.text))) return false;
  return !(ended && ((indent > 0.7 && !MARKER.test(last.text)) || room > 8));
}

/** A line that stops far short of the others was broken on purpose, as in an address. */
function proseText(lines: Line[]): string {
  const { width } = extent(lines.filter(({ column }) => column === lines[0].column));
  return lines.reduce((joined, { text }, at) => {
    if (at === 0) return text;
    const before = lines[at - 1], length = before.right - before.left, { left, right } = before.column;
    const isShort = length < width * 0.5 || (length < (right - left) * 0.5 && /^[\p{Lu}\d]/u.test(text));
    return isShort && !/\p{L}[-‐]$/u.test(before.text.slice(-3)) ? `${joined}\n${text}` : joinWrapped(joined, text);
  }, "");
}

/** Indentation and empty lines are not in the file; they are measured. */
function codeText(lines: Line[]): string {
  const { left } = extent(lines);
  const drops = lines.map((line, at) => at ? line.y - lines[at - 1].y : Infinity);
  const step = drops.reduce((least, drop) => Math.min(least, Math.max(drop, lines[0].size)), lines[0].size * 1.6);
  return lines.map((line, at) => {
    const breaks = at ? Math.max(1, Math.min(3, Math.round(drops[at] / step))) : 0;
    return "\n".repeat(breaks) + spaces(line.left - left, line.pitch!) + line.text;
  }).join("");
}
