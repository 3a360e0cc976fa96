export const RIGHT_TO_LEFT = /[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}]/u;
/** In a string of classes, one for each glyph: Latin words with the numbers after them, or one number. */
const LEFT_TO_RIGHT_SPAN = /L(?:[^R]*[LN])?%?|%?N+(?:\.N+)*%?/g;
const MIRRORED: Record<string, string> = { "(": ")", ")": "(", "[": "]", "]": "[", "{": "}", "}": "{" };

/**
 * Puts the glyphs of a line, given from left to right, in the order in which they are read. This undoes the Unicode
 * bidirectional algorithm for one level of embedding. `pageIsRightToLeft` settles a line whose two ends disagree.
 */
export function inReadingOrder<Glyph extends { text: string }>(glyphs: Glyph[], pageIsRightToLeft: boolean): Glyph[] {
  const classes = glyphs.map(({ text }) => classOf(text)).join(""), strong = classes.replace(/[^LR]/g, "");
  if (
    strong[0] === strong.at(-1) && !pageIsRightToLeft ? strong[0] === "R" : pageIsRightToLeft && strong.includes("R")
  ) {
    return reversed(glyphs, classes);
  }
  const ordered = [...glyphs];
  for (const { 0: span, index } of classes.matchAll(/R(?:[^L]*R)?/g)) {
    ordered.splice(index, span.length, ...reversed(glyphs.slice(index, index + span.length), span));
  }
  return ordered;
}

function classOf(text: string): string {
  if (/^\p{Nd}/u.test(text)) return "N";
  if (/\p{L}/u.test(text)) return RIGHT_TO_LEFT.test(text) ? "R" : "L";
  return /^[.,:/-]$/.test(text) ? "." : /^[%$€£#]$/.test(text) ? "%" : " ";
}

function reversed<Glyph extends { text: string }>(glyphs: Glyph[], classes: string): Glyph[] {
  const ordered = [...glyphs], kept = new Set<Glyph>();
  for (const { 0: span, index } of classes.matchAll(LEFT_TO_RIGHT_SPAN)) {
    glyphs.slice(index, index + span.length).forEach((glyph, at) =>
      kept.add(ordered[index + span.length - 1 - at] = glyph)
    );
  }
  ordered.reverse();
  // Some producers name a bracket by its shape, others by its meaning. An opening one follows a space.
  const isBracket = (glyph: Glyph) => Object.hasOwn(MIRRORED, glyph.text) && !kept.has(glyph);
  const first = ordered.findIndex(isBracket), opens = first === 0 || ordered[first - 1]?.text === " ";
  if (first < 0 || opens === "([{".includes(ordered[first].text)) return ordered;
  return ordered.map((glyph) => isBracket(glyph) ? { ...glyph, text: MIRRORED[glyph.text] } : glyph);
}
