import { clipped } from "./panel.ts";

/** A text in parts of at most `size` characters, cut at line ends. A line longer than that gives its start. */
export function chunksOf(text: string, size: number): string[] {
  const chunks = [""];
  for (const line of text.split("\n")) {
    if (chunks.at(-1) && chunks.at(-1)!.length + line.length >= size) chunks.push("");
    chunks[chunks.length - 1] += `${clipped(line, size)}\n`;
  }
  return chunks;
}

/** About `size` characters of a text, from its start, middle and end. */
export function sampleOf(text: string, size: number): string {
  if (text.length <= size) return text;
  const windows = chunksOf(text, size / 3);
  return [...new Set([0, windows.length >> 1, Math.max(0, windows.length - 2)])].map((at) => windows[at]).join("…\n");
}
