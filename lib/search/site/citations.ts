import type { Document } from "../../formats/document.ts";
import { withoutLinkTargets } from "../../formats/link.ts";
import type { Rankable } from "../../rank/rank.ts";
import { rankables } from "../../select/rankable.ts";
import type { Ranker } from "../ranker.ts";
import { targetsIn } from "./mentions.ts";

/** A link's vote is the reciprocal rank of its block, with this offset. */
const RANK_OFFSET = 3;
/** The vote at which a citation begins to count. */
const LEAST_VOTE = 0.01;

/** A block of a page that was read, with the pages that it links to. */
export interface CitingBlock extends Rankable {
  cited: string[];
}

export function citingBlocks(document: Document, pageOf: (url: string) => string | undefined): CitingBlock[] {
  const { blocks } = document;
  const passages = blocks.map(({ text, section }, at) => ({
    first: at,
    last: at,
    section,
    text: withoutLinkTargets(text),
  }));
  return rankables(document, passages)
    .map((text, at) => ({ ...text, cited: targetsIn(blocks[at].text).flatMap((target) => pageOf(target) ?? []) }));
}

/** How strongly the pages read so far point at each page: most from their best blocks, and from those with few links. */
export async function citations(blocks: CitingBlock[], ranker: Ranker): Promise<Map<string, number>> {
  const votes = new Map<string, number>();
  (await ranker.rank(blocks, 0)).order.forEach((at, place) => {
    const { cited } = blocks[at];
    for (const page of cited) {
      votes.set(page, (votes.get(page) ?? 0) + 1 / (RANK_OFFSET + place) / Math.sqrt(cited.length));
    }
  });
  return new Map([...votes].map(([page, vote]) => [page, Math.log1p(vote / LEAST_VOTE)]));
}
