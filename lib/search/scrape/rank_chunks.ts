import { rankables } from "../../select/rankable.ts";
import type { Rankable } from "../../rank/rank.ts";
import { bestFirst } from "../../rank/linear_model.ts";
import type { Judges } from "../judges.ts";
import type { Settings } from "../settings.ts";
import type { Source } from "./source.ts";

/** The word pieces that the encoder reads, for all pages together. */
const ENCODE_BUDGET = 2600;
/** Passages within this share of the room, and of all the text, print whatever the encoder would say, so it reads those after. */
const SURE_SHARE = { ofRoom: 0.5, ofText: 0.25 };
/** A passage gains this share of a better neighbour's lead, and of the log of its page's odds. */
const [NEIGHBOUR_SHARE, PAGE_SHARE] = [0.35, 0.3];
/** A score is about the log of the odds, and the budget is best spent on high odds per character. */
const LENGTH_WEIGHT = 0.5;
/** What a passage takes besides its text: its heading path, indentation and gap marks. */
const OVERHEAD_CHARS = 100;

/** Ranks the passages of all pages together. A chunk is as good as its best passage. */
export async function rankChunks(
  sources: Source[],
  judges: Judges,
  { maxOutput }: Settings,
  encodeBudget = ENCODE_BUDGET,
): Promise<void> {
  const owners = sources.flatMap(({ chunks }) => chunks.flatMap((chunk) => chunk.passages.map(() => chunk)));
  if (owners.length === 0) return;
  const pages = sources.map(({ document, chunks }) => rankables(document, chunks.flatMap((one) => one.passages)));
  const texts = pages.flat();
  const characters = texts.reduce((sum, { text }) => sum + text.length, 0);
  const { scores } = await judges.rank(texts, encodeBudget, {
    mayCache: sources.every(({ mayCache }) => mayCache),
    sureCharacters: Math.min(SURE_SHARE.ofRoom * maxOutput, SURE_SHARE.ofText * characters),
  });
  let start = 0;
  const worth = Float64Array.from(pages.flatMap((page) => worthOf(page, scores.subarray(start, start += page.length))));
  const mean = scores.reduce((sum, score) => sum + score, 0) / scores.length;
  const promising = new Set(owners.filter((_, at) => scores[at] > mean));
  [...new Set(bestFirst(worth).map((at) => owners[at]))].forEach((chunk, place) => {
    chunk.place = place;
    chunk.promising = promising.has(chunk);
  });
}

/** How well each passage of one page would use its room. */
function worthOf(page: Rankable[], scores: Float64Array): number[] {
  const raised = page.map(({ group }, at) => {
    const best = Math.max(
      ...[at - 1, at, at + 1].filter((near) => page[near]?.group === group).map((near) => scores[near]),
    );
    return scores[at] + NEIGHBOUR_SHARE * (best - scores[at]);
  });
  const ofPage = PAGE_SHARE * Math.log(raised.reduce((sum, score) => sum + Math.exp(score), Number.MIN_VALUE));
  return raised.map((score, at) => score + ofPage - LENGTH_WEIGHT * Math.log(page[at].text.length + OVERHEAD_CHARS));
}
