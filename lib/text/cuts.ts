/** A stretch of a text. */
export interface Stretch {
  start: number;
  end: number;
}

/** Where text may be cut, best first. What a pattern matches belongs to neither side. */
const PROSE_BREAKS = [
  /\n+/g,
  /(?<=[.!?]["'”’)\]]?)\s+(?!\p{Ll})|(?<=[。！？])\s*/gu,
  /(?<=[;:,、，])\s+|\s(?=\| )/g,
  /\s+/g,
];
const LINE_BREAKS = [/\n(?:[ \t]*\n)+(?=\S)/g, /\n(?:[ \t]*\n)+/g, /\n+/g, ...PROSE_BREAKS.slice(1)];
const LINK = /\[[^[\]\n]{0,300}\]\([^()\s]{1,2000}\)/g;

/**
 * Cuts text into stretches of about even size, none over `size` characters: prose at paragraphs, else sentences, else
 * words, and never inside a link; `byLines` text at blank lines, else lines. Only white space lies between them.
 */
export function cutText(text: string, size: number, byLines = false): Stretch[] {
  const stretches: Stretch[] = [];
  let start = 0;
  while (text.length - start > size) {
    const left = text.length - start;
    // Reaching past `size` shows whether the last candidates lie in a link.
    const window = text.slice(start, start + size + 400);
    const [end, next] = bestBreak(window, size, left / Math.ceil(left / size), byLines);
    stretches.push({ start, end: start + end });
    start += next;
  }
  if (start < text.length || stretches.length === 0) stretches.push({ start, end: text.length });
  return stretches;
}

/** The end of the first stretch and the start of the next. */
function bestBreak(window: string, size: number, ideal: number, byLines: boolean): [number, number] {
  const links = byLines ? [] : [...window.matchAll(LINK)];
  const inLink = (at: number): boolean => links.some(({ index, 0: link }) => at > index && at < index + link.length);
  for (const pattern of byLines ? LINE_BREAKS : PROSE_BREAKS) {
    let best: RegExpExecArray | undefined;
    for (const found of window.matchAll(pattern)) {
      if (found.index > size) break;
      if (found.index < size / 5 || inLink(found.index)) continue;
      if (!best || Math.abs(found.index - ideal) < Math.abs(best.index - ideal)) best = found;
    }
    if (best) return [best.index, best.index + best[0].length];
  }
  const link = links.find(({ index, 0: link }) => index < size && index + link.length > size);
  const splitsPair = (window.charCodeAt(size) & 0xfc00) === 0xdc00;
  const end = link ? link.index + link[0].length : splitsPair ? size + 1 : size;
  return [end, end];
}
