// `deno task bench:search <data folder> --only fit` refits these.
import type { Weights } from "../../rank/linear_model.ts";

/** They give a logit that an unread page of a site holds the answer: without guesses, and with them. */
export const PAGE_WEIGHTS: Weights = {
  mentions: [0.4, 0.25],
  profile: [0.27, 0.45],
  words: [2.2, 2.55],
  fullText: [4.5, 3],
  fullTextGuesses: [3.4, 3.4],
  length: [1.35, 1.2],
  count: [0.2, 0.3],
  history: [-2.9, -2.85],
  cited: [0.84, 0.98],
};
