import { cutText } from "../../lib/text/cuts.ts";
import { type Cut, Excerpt } from "../../lib/text/excerpt.ts";
import type { LineRange } from "../parse/outline.ts";

/** The lines to each side of a range in which a secret that reaches into it may begin or end. */
const LINES_AROUND = 30;

/** Ranges of a file's lines, with `…` between them. */
export function excerptOfLines(lines: string[], ranges: LineRange[]): Excerpt {
  return withGaps(ranges.map(({ start, end }) => {
    const before = [...lines.slice(Math.max(0, start - 1 - LINES_AROUND), start - 1), ""].join("\n");
    const through = before + lines.slice(start - 1, end).join("\n");
    const text = [through, ...lines.slice(end, end + LINES_AROUND)].join("\n");
    return { text, start: before.length, end: through.length };
  }));
}

/** About `size` characters of a text, from its start, middle and end, in parts of at most `longest`. */
export function sampleOf(text: string, size: number, longest = Infinity): Excerpt[] {
  const all = cutText(text, text.length <= size ? Infinity : Math.ceil(size / 3), true);
  const windows = [...new Set([0, all.length >> 1, all.length - 1])].map((at) => ({ text, ...all[at] }));
  if (Math.min(size, text.length) <= longest) return [withGaps(windows)];
  return windows.flatMap(({ start, end }) =>
    cutText(text.slice(start, end), longest, true)
      .map((part) => new Excerpt({ text, start: start + part.start, end: start + part.end }))
  );
}

function withGaps(cuts: Cut[]): Excerpt {
  return new Excerpt(...cuts.flatMap((cut) => ["\n…\n", cut]).slice(1));
}
