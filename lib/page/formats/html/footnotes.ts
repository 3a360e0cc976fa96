import type { BlockWriter } from "./block_writer.ts";
import type { Element } from "./element.ts";
import { Hint } from "./hints.ts";
import { Holds } from "./measure.ts";

const LONGEST_FOOTNOTE = 500;
const MOST_PER_BLOCK = 4;

/** Ties a block to its footnotes, since they often hold its conditions. Citations of sources are left loose. */
export class Footnotes {
  #references: { block: number; name: string }[] = [];

  constructor(private writer: BlockWriter, private ids: Map<string, Element>) {}

  /** Notes a link in the block being written. */
  meet(link: Element): void {
    if (link.size > 6 || link.size === 0) return;
    const href = link.get("href");
    const raised = link.parent!.tag === "sup" || link.is(Hint.Footnote) || link.find(({ tag }) => tag === "sup");
    if (href?.[0] === "#" && raised) this.#references.push({ block: this.writer.blocks.length, name: href.slice(1) });
  }

  tie(): void {
    const { blocks, anchors } = this.writer.builder.document;
    for (const { block, name } of this.#references) {
      const element = this.ids.get(name);
      let at = anchors[name];
      if (!element || element.holds & Holds.Link || !(at > block)) continue;
      // Some pages give the footnote's number a block of its own.
      if (blocks[at]?.text.length < 8) at++;
      const needs = blocks[block].needs ?? [];
      if (blocks[at]?.text.length <= LONGEST_FOOTNOTE && needs.length < MOST_PER_BLOCK && !needs.includes(at)) {
        blocks[block].needs = [...needs, at];
      }
    }
  }
}
