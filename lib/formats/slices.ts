import type { Block, Document, Section } from "./document.ts";
import { DocumentBuilder } from "./builder.ts";
import { lineCounter } from "./line_counter.ts";

/** Characters in a slice that ranks well: about 150 tokens. */
export const SLICE_SIZE = 600;
/** A longer title is shortened in the path; the slice has all of it. */
const LONGEST_TITLE = 150;

/**
 * Cuts a source into slices from start to end. Only white space falls between two slices, and it is kept as their
 * glue, so they always rejoin to the source.
 */
export class Slicer {
  /** Where each block starts in the source. */
  readonly starts: number[] = [];
  readonly #builder: DocumentBuilder;
  readonly #source: string;
  readonly #lineAt: (offset: number) => number;
  /** Sections are made along with their first slice, so that none is empty. */
  #waiting: { level: number; section: Section }[] = [];
  /** The end of the last slice. */
  #written = 0;
  #position = 0;

  constructor(source: string, format: string) {
    this.#source = source;
    this.#lineAt = lineCounter(source);
    this.#builder = new DocumentBuilder(format);
  }

  /** Where the next slice starts. */
  get position(): number {
    return this.#position;
  }

  /** Puts the next slices in a new section, closing those of the same level or deeper. */
  open(level: number, section: Omit<Section, "parent">): void {
    this.close(level);
    this.#waiting.push({ level, section });
  }

  close(level: number): void {
    while (this.#waiting.length > 0 && this.#waiting.at(-1)!.level >= level) this.#waiting.pop();
    this.#builder.close(level);
  }

  /** Makes the text from the last cut up to `offset` a slice. A slice keeps its indentation. */
  cut(offset: number, details?: Pick<Block, "peripheral" | "failure">): void {
    const raw = this.#source.slice(this.#position, offset), piece = raw.trimEnd();
    if (piece === "") return void (this.#position += raw.lastIndexOf("\n") + 1);
    for (const { level, section: { title, ...rest } } of this.#waiting.splice(0)) {
      const shown = title.length > LONGEST_TITLE ? `${title.slice(0, LONGEST_TITLE).toWellFormed()}…` : title;
      this.#builder.heading(level, shown, rest);
    }
    const start = this.#position + piece.lastIndexOf("\n", piece.length - piece.trimStart().length) + 1;
    const end = this.#position + piece.length, glue = this.#source.slice(this.#written, start);
    this.#builder.add({
      kind: "slice",
      text: this.#source.slice(start, end),
      glue,
      line: this.#lineAt(start),
      ...details,
    });
    this.starts.push(start);
    this.#written = this.#position = end;
  }

  finish(): Document {
    this.cut(this.#source.length);
    return this.#builder.finish();
  }
}
