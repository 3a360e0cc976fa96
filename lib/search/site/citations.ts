import type { Document } from "../../formats/document.ts";
import { withoutLinkTargets } from "../../formats/link.ts";
import { rankables } from "../../select/rankable.ts";
import type { Rankable } from "../../rank/rank.ts";
import type { Ranker } from "../ranker.ts";
import { targetsIn } from "./mentions.ts";

/** A link counts by its own paragraph's score, and by this share of the best score on its page. */
const PAGE_SHARE = 0.4;
/** Keeps a page with hardly any links from deciding alone. */
const FEW_LINKS = 10;

/** A page that was read: its blocks, and for each the other pages that it links to. */
export interface Citing {
  texts: Rankable[];
  cited: string[][];
}

export function citing(document: Document, url: string, pageOf: (url: string) => string | undefined): Citing {
  const blocks = document.blocks.map(({ text, section }, at) => (
    { first: at, last: at, section, text: withoutLinkTargets(text) }
  ));
  const self = pageOf(url);
  return {
    texts: rankables(document, blocks),
    cited: document.blocks.map(({ text }) =>
      targetsIn(text).flatMap((target) => pageOf(target) ?? []).filter((page) => page !== self)
    ),
  };
}

/** How strongly the pages read so far point at each page: more so from their best passages, and from few links. */
export async function citations(read: Citing[], ranker: Ranker): Promise<Map<string, number>> {
  const votes = new Map<string, number>();
  const { scores } = await ranker.rank(read.flatMap(({ texts }) => texts), 0);
  let start = 0;
  for (const { cited } of read) {
    const own = scores.subarray(start, start += cited.length);
    const best = own.reduce((most, score) => Math.max(most, score), -Infinity);
    const spread = new Set(cited.flat()).size + FEW_LINKS;
    cited.forEach((pages, at) => {
      const vote = Math.exp(own[at] + PAGE_SHARE * best) / Math.sqrt(pages.length * spread);
      for (const page of pages) votes.set(page, (votes.get(page) ?? 0) + vote);
    });
  }
  return votes;
}
