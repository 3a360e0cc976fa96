/** Glyphs and lines that are drawn over other glyphs: bold by overprinting, accents, strike-outs and links. */
import type { Box, Glyph } from "./drawing.ts";
import type { GlyphIndex } from "./glyph_index.ts";

const COMBINING = new Map(
  Array.from(
    "`´ˆ^˜~¯ˉ˘˙¨˚°˝ˇ¸˛",
    (
      accent,
      at,
    ) => [
      accent,
      "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0304\u0306\u0307\u0308\u030a\u030a\u030b\u030c\u0327\u0328"[at],
    ],
  ),
);

/**
 * Drops the glyphs that repeat earlier ones in nearly the same place, as faked bold and shadows do, and puts the rest
 * in `index`. A repeat is a whole word or what was drawn just before, since colliding words may share a letter.
 */
export function withoutOverprints(glyphs: Glyph[], index: GlyphIndex): Glyph[] {
  const kept: Glyph[] = [];
  const continues = (at: number) =>
    at < glyphs.length && !glyphs[at].spaced && Math.abs(glyphs[at].left - glyphs[at - 1].right) < glyphs[at].size / 12;
  for (let start = 0, end = 1; start < glyphs.length; start = end++) {
    while (continues(end)) end++;
    let fresh = start, twin: Glyph | undefined;
    for (let found; fresh < end && (found = twinOf(glyphs[fresh], index)); fresh++) twin = found;
    for (let at = fresh === end || twin === kept.at(-1) ? fresh : start; at < end; at++) {
      index.add(glyphs[at]);
      kept.push(glyphs[at]);
    }
  }
  return kept;
}

function twinOf({ text, left, right, y, size, hidden }: Glyph, index: GlyphIndex): Glyph | undefined {
  const middle = (left + right) / 2, reach = Math.min((right - left) * 0.45, size * 0.15);
  const under = index.within(middle - reach, y - size * 0.15, middle + reach, y + size * 0.15).filter((other) =>
    other.hidden === hidden
  );
  return under.every((other) => other.text === text && Math.abs(other.size - size) < size / 10) ? under[0] : undefined;
}

/** Joins each accent that is drawn as a glyph of its own to the letter that it stands on. */
export function withAccentsJoined(glyphs: Glyph[]): Glyph[] {
  const joined: Glyph[] = [];
  for (const [at, glyph] of glyphs.entries()) {
    const { text } = glyph, isMark = text >= "\u0300" && /^\p{Mn}+$/u.test(text);
    const mark = isMark ? text : COMBINING.get(text);
    const base = mark && baseOf(glyph, joined.at(-1), glyphs[at + 1], isMark);
    if (!base) joined.push(glyph);
    else {
      base.text = (base.text.replace("ı", "i").replace("ȷ", "j") + mark).normalize("NFC");
      if (base !== joined.at(-1)) base.spaced ||= glyph.spaced;
    }
  }
  return joined;
}

function baseOf(
  accent: Glyph,
  before: Glyph | undefined,
  after: Glyph | undefined,
  isMark: boolean,
): Glyph | undefined {
  // TeX draws the slash of ≠ first, and Arabic and Hebrew marks start at their letter's left edge.
  const leans = /^[\u0338\u0591-\u06ed]/.test(accent.text) ? 1 : -1;
  const middle = (accent.left + accent.right) / 2 + (isMark ? leans * accent.size * 0.05 : 0);
  const isUnder = (glyph?: Glyph) =>
    glyph && glyph.left < middle && middle < glyph.right && Math.abs(glyph.y - accent.y) < accent.size * 0.7 &&
    (isMark || /^\p{L}/u.test(glyph.text) && !COMBINING.has(glyph.text));
  return [before, after].find(isUnder) ?? (isMark ? before : undefined);
}

/** Marks the glyphs that a rule runs through. A rule that runs far past them belongs to a chart or a table. */
export function strikeOut(index: GlyphIndex, rules: Box[]): void {
  for (const { left, top, right, bottom } of rules) {
    if (right - left < 2 * (bottom - top)) continue;
    const level = (top + bottom) / 2;
    const crossed = index.within(left, level, right, level + 20)
      .filter(({ y, size }) => y - level > size * 0.17 && y - level < size * 0.45);
    const covered = crossed.reduce((sum, glyph) => sum + glyph.right - glyph.left, 0);
    const isFitted = crossed.some((glyph) => glyph.left - left < glyph.size) &&
      crossed.some((glyph) => right - glyph.right < glyph.size) && covered > (right - left) * 0.4;
    // A long arrow or a root's bar may be made of a rule and a sign.
    if (isFitted && crossed.some(({ text }) => /[\p{L}\p{N}]/u.test(text))) {
      for (const glyph of crossed) glyph.struck = true;
    }
  }
}

/** TeX draws `_` as a short rule on the baseline. This puts the character back beside its word. */
export function withUnderscores(glyphs: Glyph[], index: GlyphIndex, rules: Box[]): Glyph[] {
  const before = new Map<Glyph, Glyph[]>(), after = new Map<Glyph, Glyph[]>();
  for (const { left, right, bottom } of rules) {
    if (right - left > 12 || right - left < 1.5) continue;
    const reach = (right - left) * 1.5,
      near = index.within(left - 3 * reach, bottom - 0.7, right + 3 * reach, bottom + 0.7);
    const neighbour = near.findLast((glyph) => glyph.right <= left + 0.5 && left - glyph.right < reach) ??
      near.find((glyph) => glyph.left >= right - 0.5 && glyph.left - right < reach);
    if (!neighbour || right - left > neighbour.size * 0.65 || right - left < neighbour.size * 0.2) continue;
    if (near.some((glyph) => glyph.left < right - 0.5 && glyph.right > left + 0.5)) continue;
    const side = neighbour.left < left ? after : before, margin = neighbour.size * 0.06;
    side.set(neighbour, [...side.get(neighbour) ?? [], {
      ...neighbour,
      text: "_",
      left: left - margin,
      right,
      spaced: false,
    }]);
  }
  if (before.size + after.size === 0) return glyphs;
  return glyphs.flatMap((glyph) => [...before.get(glyph) ?? [], glyph, ...after.get(glyph) ?? []]);
}

/** Writes a numerator and denominator, which are drawn over and under a rule as wide as they are, as `1/2`. */
export function markFractions(glyphs: Glyph[], index: GlyphIndex, rules: Box[]): void {
  for (const { left, right, bottom } of rules) {
    const near = right - left > 2 && right - left < 100 ? index.within(left, bottom - 8, right, bottom + 13) : [];
    const parts = [
      near.filter(({ y }) => y < bottom),
      near.filter(({ y, size }) => y > bottom + size * 0.6 && y < bottom + size * 1.1),
    ];
    if (parts.some(({ length }) => length === 0)) continue;
    const margins = parts.map((part) => [part[0].left - left, right - part.at(-1)!.right]);
    const isFraction = margins.every(([before, after]) => Math.abs(before - after) < 0.7) &&
      margins.some(([before]) => Math.abs(before) < 0.3) &&
      glyphs[glyphs.indexOf(parts[0].at(-1)!) + 1] === parts[1][0];
    if (!isFraction) continue;
    for (const part of parts.filter((part) => part.length > 1 && part.some(({ text }) => /[-−+]/.test(text)))) {
      part[0].text = `(${part[0].text}`;
      part.at(-1)!.text += ")";
    }
    parts[0].at(-1)!.text += "/";
  }
}

/** Widens each link to whole words. One that spells its own address needs no mark, and loses it. */
export function fitLinks(glyphs: Glyph[]): void {
  const isInWord = (at: number) =>
    at > 0 && at < glyphs.length && Math.abs(glyphs[at].left - glyphs[at - 1].right) < glyphs[at].size / 10 &&
    /^[\p{Lu}\p{Ll}\d]+$/u.test(glyphs[at - 1].text + glyphs[at].text) && glyphs[at].font === glyphs[at - 1].font;
  for (let start = 0, end = 1; start < glyphs.length; start = end++) {
    const { link } = glyphs[start];
    if (!link) continue;
    while (isInWord(start) && !glyphs[start - 1].link) start--;
    while (glyphs[end]?.link === link || (isInWord(end) && !glyphs[end].link)) end++;
    const linked = glyphs.slice(start, end), text = linked.map(({ text }) => text).join("");
    const isAddress = /https?:\/\/|^\W?(?:https?:|www\.)/.test(text) || (text.includes("/") && link.includes(text));
    for (const glyph of linked) glyph.link = isAddress ? undefined : link;
  }
}
