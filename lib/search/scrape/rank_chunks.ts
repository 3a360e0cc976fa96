import { rankables } from "../../page/rankable.ts";
import { bestFirst } from "../../rank/signals.ts";
import type { Judges } from "../judges.ts";
import type { Source } from "./source.ts";

/** The word pieces that the encoder reads, for all pages together: somewhat more than the usual output holds. */
const ENCODE_BUDGET = 6000;
/** A score is about the log of the odds, and the budget is best spent on high odds per character. */
const LENGTH_WEIGHT = 0.5;
/** What a passage takes besides its text: its heading path, indentation and gap marks. */
const OVERHEAD_CHARS = 100;

/** Ranks the passages of all pages together. A chunk is as good as its best passage. */
export async function rankChunks(sources: Source[], judges: Judges, encodeBudget = ENCODE_BUDGET): Promise<void> {
  const owners = sources.flatMap(({ chunks }) => chunks.flatMap((chunk) => chunk.passages.map(() => chunk)));
  if (owners.length === 0) return;
  const texts = sources.flatMap(({ document, chunks }) => rankables(document, chunks.flatMap((one) => one.passages)));
  const { scores } = await judges.rank(texts, encodeBudget, sources.every(({ mayCache }) => mayCache));
  const worth = scores.map((score, at) => score - LENGTH_WEIGHT * Math.log(texts[at].text.length + OVERHEAD_CHARS));
  const mean = scores.reduce((sum, score) => sum + score, 0) / scores.length;
  const promising = new Set(owners.filter((_, at) => scores[at] > mean));
  [...new Set(bestFirst(worth).map((at) => owners[at]))].forEach((chunk, place) => {
    chunk.place = place;
    chunk.promising = promising.has(chunk);
  });
}
