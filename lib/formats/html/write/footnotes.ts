import type { BlockWriter } from "./block_writer.ts";
import type { Element } from "../parse/element.ts";
import { Hint } from "../survey/hints.ts";
import { Holds } from "../survey/measure.ts";
import type { Survey } from "../survey/survey.ts";

const LONGEST_FOOTNOTE = 500;
const MOST_PER_BLOCK = 4;

/** The id that a short, raised link within the page leads to. */
function footnoteName(link: Element): string | undefined {
  const href = link.size > 0 && link.size <= 6 ? link.get("href") : undefined;
  if (href?.[0] !== "#") return undefined;
  return link.parent!.tag === "sup" || link.is(Hint.Footnote) || link.find(({ tag }) => tag === "sup")
    ? href.slice(1)
    : undefined;
}

/** Marks the asides and footers that hold footnotes without saying so. */
export function markFootnotes(survey: Survey): void {
  for (const link of survey.all("a")) {
    let at = survey.ids.get(footnoteName(link) ?? "");
    for (let climbed = 0; at && climbed < 4; climbed++, at = at.parent) {
      if (at.tag === "aside" || at.tag === "footer") at.hints |= Hint.Footnote;
    }
  }
}

/** Ties a block to its footnotes, since they often hold its conditions. Citations of sources are left loose. */
export class Footnotes {
  #references: { block: number; name: string }[] = [];

  constructor(private writer: BlockWriter, private ids: Map<string, Element>) {}

  /** Notes a link in the block being written. */
  meet(link: Element): void {
    const name = footnoteName(link);
    if (name) this.#references.push({ block: this.writer.blocks.length, name });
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
