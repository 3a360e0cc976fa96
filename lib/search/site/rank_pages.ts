import { fuseRanks } from "../../rank/fusion.ts";
import { termsOf, termsOfWord, wordsOf } from "../../text/terms.ts";
import { urlWords } from "../hits.ts";
import type { Ranker } from "../ranker.ts";
import type { Listing } from "./mentions.ts";
import { wordScores } from "./word_scores.ts";

const ENCODE_BUDGET = 1000;
/** Four orders of the pages are fused by reciprocal rank, with these weights. */
const WEIGHTS = { mentions: 1, allMentions: 0.4, fullText: 1.5, cited: 1.2 };
const RANK_OFFSET = 10;
/** Mentions' scores are the logs of odds, and a page's are added up. They repeat each other, so they are flattened first. */
const FLATTENING = 1.5;
/** A long page is likelier to hold any answer, and the number of its parts that are linked to hints at its length. */
const SIZE_WEIGHT = 0.5;
/** Release notes mention everything and explain little. */
const HISTORY = /what-?s-?new|change-?log|rel(ease)?-?notes|\/(releases?|news|changes)\b/i;
const ABOUT_HISTORY = /\b(new|chang|releas|version|added|removed|deprecat|introduc|since)/i;
const HISTORY_SHARE = 0.3;

/**
 * Weighs a listing, and gives a function from the `citations` of the pages read so far to the site's pages, the likeliest to
 * answer first. `pageOf` gives a page's one address, if it is wanted.
 */
export async function rankPages(
  listing: Listing,
  pageOf: (url: string) => string | undefined,
  ranker: Ranker,
): Promise<(cited: Map<string, number>) => string[]> {
  const said = new Map<string, Set<string>>();
  const targets = new Map<string, Set<string>>();
  for (const { url, text } of listing.mentions) {
    const page = pageOf(url);
    if (!page) continue;
    said.set(page, (said.get(page) ?? new Set([nameOf(page)])).add(text.replace(/\s+/g, " ").trim()));
    targets.set(page, (targets.get(page) ?? new Set<string>()).add(url));
  }
  const texts = [...said].flatMap(([page, phrases]) =>
    [...phrases].filter(Boolean).map((text) => ({ page, headings: [], text }))
  );
  if (texts.length === 0) return () => [...said.keys()];

  const { scores } = await ranker.rank(texts, ENCODE_BUDGET);
  const odds = new Map<string, number>();
  texts.forEach(({ page }, at) => {
    const weight = Math.exp(scores[at]) * targets.get(page)!.size ** SIZE_WEIGHT;
    odds.set(page, (odds.get(page) ?? 0) + weight ** (1 / FLATTENING));
  });
  const wantsHistory = ABOUT_HISTORY.test(ranker.ask.question);
  const orders = {
    mentions: bestFirst(odds),
    allMentions: bestFirst(allMentionsTogether(said, ranker.ask.question)),
    fullText: bestFirst(listing.wordScores ?? new Map()).flatMap((url) => pageOf(url) ?? []),
  };
  return (cited) => {
    const lists = Object.entries({ ...orders, cited: bestFirst(cited) })
      .map(([name, items]) => ({ items, weight: WEIGHTS[name as keyof typeof WEIGHTS] }));
    const fused = fuseRanks(lists, RANK_OFFSET);
    for (const [page, score] of fused) if (!wantsHistory && HISTORY.test(page)) fused.set(page, score * HISTORY_SHARE);
    return bestFirst(fused);
  };
}

/** Scores each page by all that is said of it, which favours one that covers several parts of the question. */
function allMentionsTogether(said: Map<string, Set<string>>, question: string): Map<string, number> {
  const counts = new Map(termsOf(question).map((term) => [term, new Map<string, number>()]));
  const lengths = new Map<string, number>();
  const matches = new Map<string, Map<string, number>[]>();
  for (const [page, phrases] of said) {
    const words = wordsOf([...phrases].join(" "));
    lengths.set(page, words.length);
    for (const word of words) {
      if (!matches.has(word)) matches.set(word, termsOfWord(word).flatMap((term) => counts.get(term) ?? []));
      for (const holders of matches.get(word)!) holders.set(page, (holders.get(page) ?? 0) + 1);
    }
  }
  return wordScores([...counts.values()], lengths);
}

function nameOf(page: string): string {
  return urlWords(page).split(" ").slice(-8).join(" ");
}

function bestFirst(scores: Map<string, number>): string[] {
  return [...scores].sort((a, b) => b[1] - a[1]).map(([page]) => page);
}
