import { mapOutsideFences } from "../fences.ts";

const WEB_LINK = /\[((?:[^[\]\n]|\[[^[\]\n]*\])+)\]\((https?:[^()\s]+)\)/g;
/** A line that began with a link must not come to begin like a heading path or a fence. */
const LOOK_ALIKE = /^[\s\p{Cf}]*(#|```|~~~)/u;

export function targetsIn(content: string): string[] {
  return [...content.matchAll(WEB_LINK)].map(([, , url]) => url);
}

/** Rendered text with each link reduced to its words, unless its target is among `kept`. Code is untouched. */
export function withFewerTargets(content: string, kept: Set<string>): string {
  return mapOutsideFences(content, (line) => {
    const shorter = line.replace(WEB_LINK, (link, words, url) => kept.has(url) ? link : words);
    return LOOK_ALIKE.test(shorter) ? line : shorter;
  }).join("\n");
}
