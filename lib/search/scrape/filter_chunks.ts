import { type Judges, PRIVATE_TEXT } from "../judges.ts";
import type { Settings } from "../settings.ts";
import { rankChunks } from "./rank_chunks.ts";
import type { Source } from "./source.ts";

/**
 * Gives every chunk its place, and rejects the irrelevant chunks of filtered pages: by Jev's word if it may be asked,
 * else by local rank. `ranked` says that the places are known already.
 */
export async function filterChunks(
  query: string,
  sources: Source[],
  ranked: boolean,
  judges: Judges,
  settings: Settings,
): Promise<void> {
  const filtered = sources.filter((source) => source.filtered && source.chunks.length > 0);
  const forJev = judges.jev ? filtered.filter(({ isPrivate }) => !isPrivate || judges.jevTakesPrivate) : [];
  const forRank = filtered.filter((source) => !forJev.includes(source));
  if (judges.jev && forRank.length > 0) {
    judges.noteReason(PRIVATE_TEXT);
    for (const { page } of forRank) page.notes.push(`Its chunks are ranked locally: ${PRIVATE_TEXT}.`);
  }

  if (forJev.length > 0) {
    // Word matches are enough to break Jev's ties.
    if (!ranked) await rankChunks(sources, judges, settings, 0);
    await (await import("./judge_chunks.ts")).judgeChunks(judges.jev!, forJev, query, settings.goal);
    for (const { page, chunks } of forJev) {
      page.chunksUnjudged = chunks.filter(({ probability }) => probability === undefined).length;
    }
    const problem = judges.checkRound(forJev.some(({ page }) => page.chunksUnjudged < page.chunksTotal));
    for (const { page } of forJev) if (page.chunksUnjudged > 0) judges.noteReason(page.filterError = problem);
  }

  const hasUnjudged = sources.some(({ chunks }) => chunks.some(({ probability }) => probability === undefined));
  if (!ranked && hasUnjudged) {
    await rankChunks(sources, judges, settings, forRank.length === 0 && surelyFits(sources, settings) ? 0 : undefined);
  }
  for (const { chunks } of forRank) {
    const best = chunks.reduce((a, b) => b.place < a.place ? b : a);
    for (const chunk of chunks) chunk.rejected = !chunk.promising && chunk !== best;
  }
}

/** Whether all would print, in any order. Half the room is left for headers, heading paths and link targets. */
function surelyFits(sources: Source[], { maxOutput }: Settings): boolean {
  const characters = sources.flatMap(({ chunks }) => chunks).reduce((sum, { text }) => sum + text.length, 0);
  return !maxOutput || characters < maxOutput / 2;
}
