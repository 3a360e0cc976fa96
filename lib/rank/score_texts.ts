import type { DownloadOptions } from "../io/model.ts";
import { termsOf } from "../text/terms.ts";
import { formFeatures } from "./by_form.ts";
import { guessFeatures } from "./by_guesses.ts";
import { wordFeatures } from "./by_words.ts";
import { clausesOf, guessesFor } from "./clauses.ts";
import { type FeatureColumns, scoresOf } from "./linear_model.ts";
import { indexTerms } from "./postings.ts";
import type { Reranked } from "./rerank.ts";
import type { Rankable } from "./signals.ts";
import { GUESS_WEIGHTS, WORD_WEIGHTS } from "./weights.ts";

export interface RankOptions extends DownloadOptions {
  /** `words` is BM25 alone. */
  judge?: "local" | "words";
  /** Words and phrases that the answer may hold, from `parseExpect`. */
  expect?: string[];
  /** The most tokens that the encoder may read, all texts together. It reads the most promising. */
  encodeBudget?: number;
  /** False to keep no vectors. */
  cache?: boolean;
}

/** The logits of each text for one clause of a question. */
export interface ClauseScores {
  clause: string;
  /** By the question alone. */
  alone: Float64Array;
  /** The same from less reading by the encoder; they do not depend on whether there are guesses. */
  early: Float64Array;
  /** Absent if no guess is in the texts. */
  guessed?: Float64Array;
  /** What the scores were made from, for the fitter. */
  features: FeatureColumns;
}

export interface Scores {
  clauses: ClauseScores[];
  /** Whether any content word of the question or the guesses occurs at all. */
  matched: boolean;
  judge: "local" | "words";
  /** Why `local` fell back to `words`. */
  fallback?: string;
}

/** Reading twice as much finds about one answer more in a hundred. */
export const ENCODE_BUDGET = 1800;
/** A clause that says "it" needs the rest of the question to name its subject. */
const WHOLE_WEIGHT = 0.2;

/** Scores each clause of a question by itself: by words, then by the encoder, and then by the guesses. */
export async function scoreTexts(question: string, texts: Rankable[], options: RankOptions): Promise<Scores> {
  const { expect = [], encodeBudget = ENCODE_BUDGET, cache = true, signal } = options;
  const reranker = options.judge === "words" ? undefined : await import("./rerank.ts");
  const loading = reranker?.loadEncoder(options);
  const index = indexTerms([question, ...expect].flatMap(termsOf), texts);
  const byWords = (asked: string): FeatureColumns => {
    const features = { ...wordFeatures(termsOf(asked), index), ...formFeatures(asked, texts) };
    return { ...features, byWords: scoresOf(features, WORD_WEIGHTS) };
  };
  const [whole, clauses] = [byWords(question), clausesOf(question)];
  const guesses = clauses.map((clause) => guessFeatures(guessesFor(clause, clauses, expect), texts, index));
  let scored = (clauses.length > 1 ? clauses.map(byWords) : [whole]).map((features): Reranked => (
    { scores: features.byWords, early: features.byWords, features }
  ));
  let [judge, fallback]: [Scores["judge"], string?] = ["words"];
  if (reranker) {
    try {
      const [encoder, budget] = [(await loading)!, encodeBudget / clauses.length];
      scored = await Promise.all(
        scored.map(({ features }, at) =>
          reranker.rerank(clauses[at], texts, features, encoder, {
            budget,
            cache,
            signal,
            isGuessed: Boolean(guesses[at]),
          })
        ),
      );
      judge = "local";
    } catch (error) {
      signal?.throwIfAborted();
      if (!(error instanceof reranker.EncoderError)) throw error;
      fallback = `the encoder did not load: ${error.message}`;
    }
  }

  const withWhole = (scores: Float64Array): Float64Array =>
    clauses.length > 1 ? scores.map((score, at) => score + WHOLE_WEIGHT * whole.byWords[at]) : scores;
  return {
    clauses: scored.map(({ scores, early, features: own }, at) => {
      const features = { ...own, ...guesses[at], byQuestion: withWhole(scores) };
      const guessed = guesses[at] && scoresOf(features, GUESS_WEIGHTS, Number(judge === "words"));
      return { clause: clauses[at], alone: features.byQuestion, early: withWhole(early), guessed, features };
    }),
    matched: whole.words.some(Boolean) || guesses.some(Boolean),
    judge,
    fallback,
  };
}
