// Written by `deno task bench:search <data folders> --only fit`.
import type { Weights } from "../../rank/linear_model.ts";

/** They give a logit that an unread page of a site holds the answer. */
export const PAGE_WEIGHTS: Weights = {
  mentions: 0.27,
  profile: 0.52,
  words: 2.45,
  fullText: 2.4,
  fullTextGuesses: 3.9,
  history: -2.6,
  cited: 0.97,
};
