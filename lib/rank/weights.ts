// Written by `deno task bench:pages <data folders> --only fit --weights lib/rank/weights.ts`. Each stage takes the score
// of the one before as a feature, and gives a logit that a text holds the answer.
import type { Weights } from "./linear_model.ts";

export const WORD_WEIGHTS: Weights = {
  words: 1.96,
  heading: 3.95,
  section: 1.25,
  phrase: 0.85,
  around: 2.09,
  peripheral: -1.39,
  scrap: -2.88,
  asks: -2.64,
  links: -4.12,
  code: -1.63,
  wantedCode: 3.85,
  wantedNumber: 1.67,
};

export const LIKENESS_WEIGHTS: Weights = {
  byWords: 0.34,
  heading: 2.31,
  likeWords: 2.98,
  likeWordsBeside: 1.17,
  topic: 6.39,
};

export const MEANING_WEIGHTS: Weights = {
  byLikeness: 0.49,
  read: 0.43,
  meaning: 2.66,
  tokens: 2.85,
  tokensBeside: 1.26,
  peripheral: -1.74,
  asks: -2.6,
  wantedCode: 2.59,
};

/** For `local`, and for `words`. Guesses often repeat the question's words, which a negative weight keeps from counting twice. */
export const GUESS_WEIGHTS: Weights = {
  byQuestion: [0.72, 0.68],
  words: [-1.59, -1.16],
  guessWords: [3.38, 3.65],
  guessSection: [2.58, 2.45],
  guessAround: [3.18, 3.56],
};
