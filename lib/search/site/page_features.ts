import { bestFirst, type Features } from "../../rank/linear_model.ts";
import { shareOfBest } from "../../rank/signals.ts";
import { termsOf, termsOfWord, wordsOf } from "../../text/terms.ts";
import { urlWords } from "../hits.ts";
import type { Ranker } from "../ranker.ts";
import type { Listing } from "./mentions.ts";
import { wordScores } from "./word_scores.ts";

const ENCODE_BUDGET = { mentions: 1000, profiles: 1500 };
/** A page's profile is this many of its best mentions. */
const MENTIONS_A_PROFILE = 3;
/** Below this log-probability, ranking tells nothing apart. */
const FLOOR = -12;
/** BM25's length normalisation, so that a page with hundreds of index entries does not match everything. */
const LENGTH_SHARE = 0.8;
/** Release notes mention everything and explain little. */
const HISTORY = /what-?s-?new|change-?log|rel(ease)?-?(notes|log)|\/(releases?|news|changes)\b/i;
const ABOUT_HISTORY = /\b(new|chang|releas|version|added|removed|deprecat|introduc|since)/i;

/**
 * What a listing tells about each of its pages. `pageOf` gives a page's one address, if it is wanted.
 *
 * - `mentions`: the log of the probability that one of its mentions is the best of all.
 * - `profile`: the same for its best mentions taken together, against the question and the guesses as one text.
 * - `fullText`, `fullTextGuesses`, `length`: BM25 in the site's own index, and the log of its length there. A long page
 *   holds more answers.
 * - `words`, `count`: for want of such an index, BM25 of all its mentions, and the log of their number.
 * - `history`: it is release notes, and the question is not about changes.
 */
export async function pageFeatures(
  listing: Listing,
  pageOf: (url: string) => string | undefined,
  ranker: Ranker,
): Promise<Map<string, Features>> {
  const { question, expect } = ranker.ask;
  const said = new Map<string, Set<string>>();
  for (const { url, text } of listing.mentions) {
    const page = pageOf(url);
    if (page) said.set(page, (said.get(page) ?? new Set([nameOf(page)])).add(text.replace(/\s+/g, " ").trim()));
  }
  const texts = [...said].flatMap(([page, own]) =>
    [...own].filter(Boolean).map((text) => ({ page, headings: [], text }))
  );
  const { scores } = await ranker.rank(texts, ENCODE_BUDGET.mentions);
  const places = Map.groupBy(bestFirst(scores), (at) => texts[at].page);

  const pages = [...said.keys()];
  const profiles = pages.map((page) => ({
    headings: [nameOf(page)],
    text: (places.get(page) ?? []).slice(0, MENTIONS_A_PROFILE).map((at) => texts[at].text).join("; "),
  }));
  const asOneText = { question: [question.replaceAll("?", ""), ...expect].join(" "), expect: [] };
  const byProfile = (await ranker.rank(profiles, ENCODE_BUDGET.profiles, asOneText)).scores;

  const inIndex = (text: string): Map<string | undefined, number> =>
    new Map([...listing.wordScores?.(text) ?? []].map(([url, score]) => [pageOf(url), score]));
  const [words, fullText, fullTextGuesses] = [
    allMentionScores(said, question),
    inIndex(question),
    inIndex(expect.join(" ")),
  ]
    .map((byPage) => shareOfBest(Float64Array.from(pages, (page) => byPage.get(page) ?? 0)));
  const { lengths } = listing;
  const wantsHistory = ABOUT_HISTORY.test(question);
  return new Map(pages.map((page, at) => [page, {
    mentions: Math.log((places.get(page) ?? []).reduce((sum, own) => sum + Math.exp(scores[own]), Math.exp(FLOOR))),
    profile: Math.max(FLOOR, byProfile[at]),
    length: lengths ? Math.log((lengths.get(page) ?? 0) + 100) : 0,
    count: lengths ? 0 : Math.log(said.get(page)!.size),
    words: lengths ? 0 : words[at],
    fullText: fullText[at],
    fullTextGuesses: fullTextGuesses[at],
    history: Number(!wantsHistory && HISTORY.test(page)),
  }]));
}

function allMentionScores(said: Map<string, Set<string>>, question: string): Map<string, number> {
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
  return wordScores([...counts.values()], lengths, LENGTH_SHARE);
}

function nameOf(page: string): string {
  return urlWords(page).split(" ").slice(-8).join(" ");
}
