import type { Block, Document } from "../document.ts";
import { DocumentBuilder } from "./builder.ts";

/** Characters in a slice that ranks well: about 150 tokens. */
export const SLICE_SIZE = 600;

/**
 * Cuts a source into slices from start to end. Only white space falls between two slices, and it is kept as their
 * glue, so they always rejoin to the source.
 */
export class Slicer {
  readonly builder: DocumentBuilder;
  /** Where each block starts in the source. */
  readonly starts: number[] = [];
  readonly #source: string;
  /** The end of the last slice. */
  #written = 0;
  #cut = 0;

  constructor(source: string, format: string) {
    this.#source = source;
    this.builder = new DocumentBuilder(format);
  }

  /** Where the next slice starts. */
  get position(): number {
    return this.#cut;
  }

  /** Makes the text from the last cut up to `offset` a slice of the open section. A slice keeps its indentation. */
  cut(offset: number, details?: Pick<Block, "peripheral">): void {
    if (offset <= this.#cut) return;
    const piece = this.#source.slice(this.#cut, offset).trimEnd();
    if (piece !== "") {
      const blank = piece.length - piece.trimStart().length;
      const start = this.#cut + piece.lastIndexOf("\n", blank) + 1;
      const end = this.#cut + piece.length;
      const glue = this.#source.slice(this.#written, start);
      this.starts[this.builder.add({ kind: "slice", text: this.#source.slice(start, end), glue, ...details })] = start;
      this.#written = end;
    }
    // White space that ends the piece may be the next slice's indentation.
    this.#cut = piece === "" ? this.#cut : this.#written;
  }

  finish(): Document {
    this.cut(this.#source.length);
    return this.builder.finish();
  }
}
