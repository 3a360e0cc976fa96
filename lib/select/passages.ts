import { cutText, type Stretch } from "../text/cuts.ts";
import type { Block, Document } from "../formats/document.ts";
import { withoutJsonEscapes } from "../formats/data/json_escapes.ts";
import { withoutLinkTargets } from "../formats/link.ts";

/** What is ranked, judged and chosen: a few short blocks, one block, or a part of a long one. */
export interface Passage {
  /** Its first and last block. */
  first: number;
  last: number;
  /** Present if it is only a part of its block. */
  part?: Stretch;
  section?: number;
  /** Its text as it reads: without link targets or JSON escapes. */
  text: string;
}

/** Sizes in characters. */
export interface PassageSizes {
  /** Blocks shorter than this are joined to their neighbours. */
  short: number;
  /** Joining stops here. */
  joined: number;
  /** Longer prose is cut; code and rows may be twice as long. */
  long: number;
}

/** Small passages let more candidates into a budget. */
export const PASSAGE_SIZES: PassageSizes = { short: 80, joined: 300, long: 420 };

/** Every block of a document as passages, in reading order. */
export function passagesOf({ blocks }: Pick<Document, "blocks">, sizes: PassageSizes = PASSAGE_SIZES): Passage[] {
  const passages: Passage[] = [];
  blocks.forEach((block, index) => {
    const whole = { first: index, last: index, section: block.section };
    const parts = partsOf(block, sizes.long);
    if (parts.length > 1) {
      for (const part of parts) {
        passages.push({ ...whole, part, text: plain(block, block.text.slice(part.start, part.end)) });
      }
      return;
    }
    const text = plain(block, block.text);
    const previous = passages.at(-1);
    if (
      previous && !previous.part && belongTogether(blocks[previous.last], block) &&
      Math.min(previous.text.length, text.length) < sizes.short && previous.text.length + text.length < sizes.joined
    ) {
      previous.last = index;
      previous.text += "\n" + text;
    } else passages.push({ ...whole, text });
  });
  return passages;
}

function partsOf(block: Block, long: number): Stretch[] {
  if (block.text.length <= long) return [];
  const byLines = block.kind === "code" || block.kind === "slice";
  // Link targets take room without adding to what a passage says.
  const stretch = Math.min(2, block.text.length / Math.max(1, plain(block, block.text).length));
  const size = block.kind === "code" || block.kind === "row" ? 2 * long : long;
  return cutText(block.text, Math.round(size * stretch), byLines);
}

function plain(block: Block, text: string): string {
  if (block.language === "json") return withoutJsonEscapes(text);
  return block.kind === "code" ? text : withoutLinkTargets(text);
}

function belongTogether(before: Block, after: Block): boolean {
  // A sentence that announces a list or sample goes with that one, and not with the one before.
  if (after.kind === "prose" && before.kind !== "prose" && /[:：]$/.test(after.text)) return false;
  return before.section === after.section && before.page === after.page && !before.peripheral === !after.peripheral &&
    !before.hidden === !after.hidden && !before.failure === !after.failure && !before.note === !after.note &&
    (before.kind === "row") === (after.kind === "row");
}
