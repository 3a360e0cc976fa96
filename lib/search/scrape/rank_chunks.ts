import { rankables } from "../../page/rankable.ts";
import type { Judges } from "../judges.ts";
import type { Source } from "./source.ts";

/** The word pieces that the encoder reads, for all pages together. */
export const ENCODE_BUDGET = 4000;

/** Ranks the passages of all pages together. A chunk is as good as its best passage. */
export async function rankChunks(sources: Source[], judges: Judges, encodeBudget = ENCODE_BUDGET): Promise<void> {
  const owners = sources.flatMap(({ chunks }) => chunks.flatMap((chunk) => chunk.passages.map(() => chunk)));
  if (owners.length === 0) return;
  const texts = sources.flatMap(({ document, chunks }) => rankables(document, chunks.flatMap((one) => one.passages)));
  const { order, scores } = await judges.rank(texts, encodeBudget, sources.every(({ mayCache }) => mayCache));
  const mean = scores.reduce((sum, score) => sum + score, 0) / scores.length;
  const promising = new Set(owners.filter((_, at) => scores[at] > mean));
  [...new Set(order.map((at) => owners[at]))].forEach((chunk, place) => {
    chunk.place = place;
    chunk.promising = promising.has(chunk) || place === 0;
  });
}
