// Written by `deno task bench:pages <data folders> --only fit --weights lib/rank/weights.ts`. Each stage takes the score
// of the one before as a feature, and gives a logit that a text holds the answer.
import type { Weights } from "./linear_model.ts";

export const WORD_WEIGHTS: Weights = {
  words: 1.95,
  heading: 3.96,
  section: 1.23,
  phrase: 0.84,
  around: 2.12,
  peripheral: -1.38,
  scrap: -2.88,
  asks: -2.62,
  links: -4.13,
  code: -1.66,
  wantedCode: 3.87,
  wantedNumber: 1.68,
};

export const LIKENESS_WEIGHTS: Weights = {
  byWords: 0.34,
  heading: 2.31,
  likeWords: 2.98,
  likeWordsBeside: 1.17,
  topic: 6.4,
};

export const MEANING_WEIGHTS: Weights = {
  byLikeness: 0.44,
  read: 0.77,
  meaning: 2.62,
  tokens: 2.87,
  tokensBeside: 1.18,
  peripheral: -1.74,
  asks: -2.62,
  wantedCode: 2.62,
};

/** For `local`, and for `words`. Guesses often repeat the question's words, which a negative weight keeps from counting twice. */
export const GUESS_WEIGHTS: Weights = {
  byQuestion: [0.74, 0.67],
  words: [-1.68, -1.2],
  guessWords: [3.33, 3.63],
  guessSection: [2.53, 2.41],
  guessAround: [3.18, 3.58],
};
