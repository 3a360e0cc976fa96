import { OPS } from "unpdf/pdfjs";
import type { Font } from "./drawing.ts";
import type { Operators, PdfPage } from "./open_pdf.ts";
import type { Shown } from "./typesetter.ts";

/** The usual width of a letter, in ems. */
const LETTER_WIDTH = 0.52;

interface LoadedFont {
  fontMatrix?: number[];
  vertical?: boolean;
  fallbackName?: string;
  isType3Font?: boolean;
}

/** Whether an object that operators depend on is a font. */
export function isFontName(name: string): boolean {
  return /^g_(?:d\d+_f|font)/.test(name);
}

/** Waits for a font that `operators` are the first to use. */
export async function loadFont(name: string, page: PdfPage, operators: Operators): Promise<Font> {
  const loaded = await new Promise<LoadedFont>((resolve) => page.commonObjs.get(name, resolve));
  const unit = loaded.fontMatrix?.[0] ?? 0.001, isBitmap = Boolean(loaded.isType3Font);
  // A bitmap font may count in pixels, so that only the width of its letters tells its size.
  const measured = isBitmap ? Math.abs(meanWidth(name, operators) * unit) / LETTER_WIDTH : 1;
  const height = measured > 3 || (measured > 0 && measured < 0.3) ? measured : 1;
  return {
    name,
    unit,
    height,
    isBitmap,
    vertical: Boolean(loaded.vertical),
    declaredMonospaced: loaded.fallbackName === "monospace",
  };
}

function meanWidth(name: string, { fnArray, argsArray }: Operators): number {
  let isCurrent = false, sum = 0, count = 0;
  fnArray.forEach((operator, at) => {
    if (operator === OPS.setFont) isCurrent = argsArray[at][0] === name;
    for (const glyph of isCurrent && operator === OPS.showText ? argsArray[at][0] as Shown[] : []) {
      if (typeof glyph !== "number") [sum, count] = [sum + glyph.width, count + 1];
    }
  });
  return sum / count;
}
