import type { Stretch } from "./cuts.ts";
import type { Masker } from "./mask_secrets.ts";

/** A stretch of a longer text. */
export interface Cut extends Stretch {
  text: string;
}

/** How far to each side of a cut the masker looks: past any secret's name, and over a private key of the usual size. */
const MARGIN = 2000;

/**
 * Text for Jev that is put together from cuts. Half a secret cannot be recognised, so each cut keeps the text around it
 * until it has been masked.
 */
export class Excerpt {
  readonly pieces: Cut[];

  constructor(...pieces: (string | Cut | Excerpt)[]) {
    this.pieces = pieces.flatMap((piece) => {
      if (piece instanceof Excerpt) return piece.pieces;
      if (typeof piece === "string") return { text: piece, start: 0, end: piece.length };
      const from = Math.max(0, piece.start - MARGIN);
      return { text: piece.text.slice(from, piece.end + MARGIN), start: piece.start - from, end: piece.end - from };
    });
  }

  /** At most the first `most` characters, with `…` if there were more. */
  opening(most: number): Excerpt {
    const pieces = this.pieces.map((piece) => {
      const end = Math.min(piece.end, piece.start + Math.max(0, most));
      most -= piece.end - piece.start;
      return { ...piece, end };
    });
    return new Excerpt(...pieces, most < 0 ? "…" : "");
  }

  masked(mask: Masker): string {
    return this.pieces.map(({ text, start, end }) => start < end ? mask(text, start, end) : "").join("");
  }

  /** The text as it stands, unmasked: for estimating its cost. */
  toJSON(): string {
    return this.masked((text, start, end) => text.slice(start, end));
  }
}
