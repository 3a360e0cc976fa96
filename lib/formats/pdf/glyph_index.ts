import type { Glyph } from "./drawing.ts";

/** The height of the strips by which glyphs are looked up, in points. */
const STRIP = 4;

/** A page's glyphs by the height of their baselines. */
export class GlyphIndex {
  readonly #strips = new Map<number, { glyphs: Glyph[]; right: number }>();

  add(glyph: Glyph): void {
    const key = Math.floor(glyph.y / STRIP), strip = this.#strips.get(key);
    if (!strip) return void this.#strips.set(key, { glyphs: [glyph], right: glyph.right });
    // No real line is longer, and searching one would be slow.
    if (strip.glyphs.length < 1000) strip.glyphs.push(glyph);
    strip.right = Math.max(strip.right, glyph.right);
  }

  /** The glyphs whose middle lies from `left` to `right`, with a baseline from `top` to `bottom`. */
  within(left: number, top: number, right: number, bottom: number): Glyph[] {
    const found: Glyph[] = [], first = Math.floor(top / STRIP), count = Math.min(300, bottom / STRIP - first);
    for (let at = 0; at <= count; at++) {
      const strip = this.#strips.get(first + at);
      if (!strip || strip.right <= left) continue;
      for (const glyph of strip.glyphs) {
        const middle = (glyph.left + glyph.right) / 2;
        if (middle >= left && middle <= right && glyph.y >= top && glyph.y <= bottom) found.push(glyph);
      }
    }
    return found;
  }
}
