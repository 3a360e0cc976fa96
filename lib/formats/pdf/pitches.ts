import type { Font, Glyph } from "./drawing.ts";
import { CJK } from "./runs.ts";

interface Sample {
  /** The width of its first Latin letter, in ems. */
  width: number;
  letters: Set<string>;
  even: number;
  uneven: number;
}

/** Finds the monospaced fonts by measuring their letters, since many PDFs do not declare them. */
export class Pitches {
  readonly #samples = new Map<Font, Sample>();

  measure(glyphs: Glyph[]): void {
    for (const { text, left, right, size, font } of glyphs) {
      const isLatin = text.length === 1 && text > " " && text < "\x7f", width = (right - left) / size;
      let sample = this.#samples.get(font);
      if (!sample && isLatin) this.#samples.set(font, sample = { width, letters: new Set(), even: 0, uneven: 0 });
      if (!sample || sample.even + sample.uneven > 2000) continue;
      // The Latin letters of a Japanese font are all half an em wide, though its text is prose.
      if (isLatin ? Math.abs(width - sample.width) > 0.01 : CJK.test(text)) sample.uneven++;
      else if (isLatin) {
        sample.even++;
        sample.letters.add(text);
      }
    }
    for (const [font, { width, letters, even, uneven }] of this.#samples) {
      const seen = [...letters].join(""), isProven = /[fijlrt.,:;]/.test(seen) && /[abdeghmnopuwA-H]/.test(seen);
      const isEven = (font.declaredMonospaced || isProven) && uneven < even / 20;
      font.pitch = isEven && width > 0.4 && width < 0.8 ? width : undefined;
    }
  }

  /** The names of the monospaced fonts, each with the width of a character in ems. */
  get found(): Map<string, number> {
    return new Map([...this.#samples.keys()].flatMap(({ name, pitch }) => pitch ? [[name, pitch]] : []));
  }
}
