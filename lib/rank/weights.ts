// Written by `deno task bench:pages <data folders> --only fit --weights lib/rank/weights.ts`. Each stage takes the score
// of the one before as a feature, and gives a logit that a text holds the answer.
import type { Weights } from "./linear_model.ts";

export const WORD_WEIGHTS: Weights = {
  words: 1.97,
  heading: 3.74,
  section: 1.14,
  phrase: 1.01,
  around: 2.08,
  peripheral: -1.52,
  scrap: -2.85,
  asks: -2.62,
  links: -3.99,
  code: -1.49,
  wantedCode: 3.95,
  wantedNumber: 1.66,
};

export const LIKENESS_WEIGHTS: Weights = {
  byWords: 0.32,
  heading: 2.07,
  likeWords: 3.09,
  likeWordsBeside: 1.18,
  topic: 7.16,
};

export const MEANING_WEIGHTS: Weights = {
  byLikeness: 0.48,
  read: 0.47,
  meaning: 3.07,
  tokens: 2.9,
  tokensBeside: 1.2,
  peripheral: -2.15,
  asks: -2.51,
  wantedCode: 2.75,
};

/** For `local`, and for `words`. Guesses often repeat the question's words, which a negative weight keeps from counting twice. */
export const GUESS_WEIGHTS: Weights = {
  byQuestion: [0.56, 0.49],
  words: [0, 0],
  guessWords: [3.24, 3.59],
  guessSection: [2.4, 2.3],
  guessAround: [3.05, 3.53],
};
