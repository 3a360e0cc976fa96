import type { Judge } from "../judge/judge.ts";
import { counted } from "../text/counted.ts";
import type { Ask } from "./choice.ts";
import { choosePassages } from "./choose.ts";
import { nextSections } from "./hints.ts";
import { packPassages, REFERENCES_OF_AN_ANSWER } from "./pack_passages.ts";
import type { PagePassage } from "./page_passages.ts";
import type { PassageSizes } from "./passages.ts";
import type { Reading, Selection } from "./selection.ts";

const FILTERED = {
  status: "filtered",
  explanation: "blocks are quoted from the page; '##' lines are the page's heading path",
} as const;
const NO_MATCH = {
  status: "no_match",
  explanation: "nothing matched the question; the best blocks are shown, and the page may still hold the answer",
} as const;
export const EXPECT_TIP = '--expect "WORD, PHRASE", with what the answer may say, finds more in fewer tokens';
/** How many wanted passages may be passed over as too long for the budget. */
const SKIPS = 8;

/** The reader's result for questions: the chosen passages within the budget, and who chose them. */
export async function answer(
  { pages, hasOneSource, thoroughness, budget, options, count, print, sizeOf }: Reading,
  cut: (sizes?: PassageSizes) => PagePassage[],
  asks: Ask[],
  judge: Judge,
): Promise<Selection> {
  const choice = await choosePassages(pages, cut, asks, judge, {
    ...options,
    thoroughness,
    tokensOf: (some) => count(print(some)),
  });
  const { chosen, references, notes } = packPassages(choice.wanted, {
    measure: (some) => sizeOf(print(some)),
    budget,
    skips: SKIPS,
    guess: choice.wanted.length,
    referenceCharacters: REFERENCES_OF_AN_ANSWER,
  });
  const { judge: decided, reason, unjudged, usage } = judge.report("passage");
  const nearMisses = chosen.filter((passage) => choice.nearMisses.includes(passage)).length;
  const leftOut = choice.wanted.length - choice.nearMisses.length - (chosen.length - nearMisses);
  if (leftOut > 0) {
    notes.push(
      `--max-tokens ${budget} left out the ${leftOut} weakest of the relevant blocks; raise it, or read a section`,
    );
  }
  const byJev = decided === "jev";
  if (byJev && unjudged > 0) notes.push(`${counted(unjudged, "block")} went unjudged and competed by rank (${reason})`);
  const details = byJev
    ? [
      `${choice.confirmed} confirmed`,
      unjudged && `${unjudged} unjudged`,
      nearMisses && `${nearMisses} next best added`,
    ]
    : [reason, choice.fallback, "ranked, not verified"];
  return {
    ...choice.matched ? FILTERED : NO_MATCH,
    text: print(chosen.concat(references)),
    printed: chosen,
    judge: byJev ? "jev" : choice.ranker,
    judge_detail: details.filter(Boolean).join(byJev ? ", " : "; "),
    unjudged: byJev ? unjudged : 0,
    jev_input_tokens: usage.inputTokens,
    jev_cached_input_tokens: usage.cachedInputTokens,
    jev_requests: usage.requests,
    model: usage.models.join(","),
    more: nextSections(choice.runnersUp, new Set(chosen), !hasOneSource),
    missing: choice.missing,
    tip: byJev || asks.some(({ expect }) => expect.length > 0) ? "" : EXPECT_TIP,
    notes: [...notes, ...choice.notes],
  };
}
