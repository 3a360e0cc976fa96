import type { Block, Document, Section } from "./document.ts";

/** A title is repeated in every path below it, so a longer one is shortened there and printed whole as a block. */
const LONGEST_TITLE = 160;

/** Collects sections and blocks in reading order. Every format writes through it. */
export class DocumentBuilder {
  readonly document: Document;
  /** The open sections, outermost first. */
  #open: { index: number; level: number }[] = [];
  /** The newest section, until it gets a block or a subsection. */
  #bare: { peripheral?: boolean } | undefined;

  constructor(format: string) {
    this.document = { format, title: "", sections: [], blocks: [], anchors: Object.create(null), links: [], notes: [] };
  }

  /** The level of the innermost open section, or 0. */
  get level(): number {
    return this.#open.at(-1)?.level ?? 0;
  }

  /** Opens a section, closing those of the same level or deeper. Levels are any numbers that grow inwards. */
  heading(
    level: number,
    title: string,
    options: Pick<Section, "anchor" | "minor"> & Pick<Block, "peripheral"> = {},
  ): void {
    this.close(level);
    const { peripheral, ...details } = options;
    const tooLong = title.length > LONGEST_TITLE;
    const index = this.document.sections.push({
      title: tooLong ? title.slice(0, LONGEST_TITLE / 2).toWellFormed().trimEnd() + "…" : title,
      parent: this.#open.at(-1)?.index,
      ...details,
    }) - 1;
    this.#open.push({ index, level });
    this.#bare = { peripheral };
    if (details.anchor) this.anchor(details.anchor);
    if (tooLong) this.add({ kind: "prose", text: title, peripheral });
  }

  /** Closes the open sections of this level or deeper. */
  close(level: number): void {
    if (this.#open.length === 0 || this.level < level) return;
    if (this.#bare) this.add({ kind: "heading", text: "", ...this.#bare });
    while (this.#open.length > 0 && this.level >= level) this.#open.pop();
  }

  /** Adds a block to the innermost open section and returns its index. */
  add(block: Omit<Block, "section">): number {
    this.#bare = undefined;
    return this.document.blocks.push({ ...block, section: this.#open.at(-1)?.index }) - 1;
  }

  /** Records that a fragment leads to the next block. */
  anchor(name: string): void {
    this.document.anchors[name] ??= this.document.blocks.length;
  }

  finish(): Document {
    this.close(-Infinity);
    return this.document;
  }
}
