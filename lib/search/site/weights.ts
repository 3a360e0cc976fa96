// Fitted by bench/search/fit_pages.ts on 117 questions about the manuals of Python, PostgreSQL, Git, Apache and SQLite.
// `deno task bench:search <data folder> --only fit` refits them on that folder's questions; `--site` names the manuals.
import type { Weights } from "../../rank/linear_model.ts";

/** They give a logit that an unread page of a site holds the answer: without guesses, and with them. */
export const PAGE_WEIGHTS: Weights = {
  mentions: [0.45, 0.32],
  profile: [0.25, 0.39],
  words: [2.3, 2.56],
  fullText: [5.05, 4.28],
  fullTextGuesses: [2.68, 2.94],
  length: [1.15, 1.05],
  count: [0.09, 0.05],
  history: [-2.17, -2.16],
  cited: [0.82, 0.95],
};
