import { normalizeUnicode } from "unpdf/pdfjs";
import {
  boxOf,
  type Drawing,
  type Font,
  type Glyph,
  type Inscription,
  type Matrix,
  multiplied,
  upright,
} from "./drawing.ts";

/** The part of the graphics state that places text. */
export interface TextState {
  /** From the page's current coordinates to the drawing's. */
  matrix: Matrix;
  font?: Font;
  fontSize: number;
  characterSpacing: number;
  wordSpacing: number;
  horizontalScale: number;
  rise: number;
}

/** A glyph as PDF.js gives it, or a move back in thousandths of an em. */
export type Shown = number | { unicode: string; width: number; isSpace: boolean; vmetric?: number[] };

/** Follows the text matrix, and works out where each glyph lands. */
export class Typesetter {
  readonly #page: Drawing;
  #line: Matrix = [1, 0, 0, 1, 0, 0];
  /** How far the text has come along its line. */
  #advance = 0;
  #spaced = false;
  /** Where the current slanted line began. Its glyphs are laid out from there as if it were straight. */
  #slanted: { angle: number; x: number; y: number } | undefined;

  constructor(page: Drawing) {
    this.#page = page;
  }

  setMatrix(matrix: ArrayLike<number> = [1, 0, 0, 1, 0, 0]): void {
    this.#line = [matrix[0], matrix[1], matrix[2], matrix[3], matrix[4], matrix[5]];
    this.#advance = 0;
  }

  moveLine(x: number, y: number): void {
    this.setMatrix(multiplied(this.#line, [1, 0, 0, 1, x, y]));
  }

  show(shown: Shown[], state: TextState, font: Font): Pick<Inscription, "glyphs" | "turns" | "box"> {
    const { fontSize, horizontalScale, characterSpacing, wordSpacing, rise } = state;
    const matrix = multiplied(state.matrix, this.#line), [a, b, c, d, e, f] = matrix;
    const sign = Math.sign(fontSize * horizontalScale) || 1;
    const [stepX, stepY] = font.vertical ? [-c, -d] : [a * sign, b * sign];
    const angle = Math.atan2(stepY, stepX) || 0, turns = (Math.round(angle / (Math.PI / 2)) + 4) % 4;
    const scale = Math.hypot(stepX, stepY) * (font.vertical ? 1 : sign), stretch = font.vertical ? 1 : horizontalScale;
    const size = Math.abs(Math.hypot(c, d) * fontSize * font.height), start = this.#advance;
    const [left, y] = this.#origin(e + c * rise, f + d * rise, angle, turns, size);

    const glyphs: Glyph[] = [];
    let first = 0, last = 0;
    for (const glyph of shown) {
      if (typeof glyph === "number") {
        this.#advance -= (font.vertical ? -glyph : glyph) * fontSize / 1000 * stretch;
        continue;
      }
      const from = this.#advance, spacing = characterSpacing + (glyph.isSpace ? wordSpacing : 0);
      const width = (font.vertical ? -(glyph.vmetric?.[0] ?? -1000) : glyph.width) * font.unit * fontSize * stretch;
      this.#advance += width + (font.vertical ? -spacing : spacing * stretch);
      const text = textOf(glyph.unicode, font);
      if (text !== "") {
        last = from + width / 2;
        if (glyphs.length === 0) first = last;
        const at = left + from * scale;
        glyphs.push({ text, left: at, right: at + Math.abs(width * scale), y, size, font, spaced: this.#spaced });
      }
      this.#spaced = text === "";
    }
    const middle = rise + fontSize * font.height * 0.3;
    const corners = font.vertical ? [0, -first, 0, -last] : [first, middle, last, middle];
    return { glyphs, turns, box: boxOf(matrix, glyphs.length > 0 ? corners : [start, 0, start, 0]) };
  }

  #origin(x: number, y: number, angle: number, turns: number, size: number): [number, number] {
    let along = 0, across = 0;
    if (Math.abs(Math.sin(2 * angle)) > 0.2) {
      const line = this.#slanted, cos = Math.cos(angle), sin = Math.sin(angle);
      const offset = line ? (y - line.y) * cos - (x - line.x) * sin : Infinity;
      if (line && Math.abs(line.angle - angle) < 0.01 && Math.abs(offset) < size / 2) {
        [along, across] = [(x - line.x) * cos + (y - line.y) * sin, offset];
        ({ x, y } = line);
      } else this.#slanted = { angle, x, y };
    }
    const [a, b, c, d, e, f] = upright(turns, this.#page);
    return [a * x + c * y + e + along, b * x + d * y + f + across];
  }
}

/** Ligatures and the joining forms of Arabic become plain letters. White space is empty. */
function textOf(unicode: string, font: Font): string {
  if (unicode.length === 1 && unicode > " " && unicode < "\x7f") return unicode;
  if (unicode === " ") return "";
  // A bitmap font's code is no character, and its glyph has ink.
  if (font.isBitmap && /^[\t-\r]$/.test(unicode)) return "\ufffd";
  // A soft hyphen that is drawn is a hyphen.
  if (unicode === "\u00ad") return "-";
  const text = /[\ufb1d-\ufdff\ufe70-\ufefc]/.test(unicode) ? unicode.normalize("NFKC") : normalizeUnicode(unicode);
  return text.replace(/[\u200b\ufeff\ufdd0]/g, "").trim();
}
