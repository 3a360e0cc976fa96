import type { Findings } from "../rank/look_up.ts";

/** For patterns without a question. */
export const LISTING_BYTES = 8000;
/** Guesses place the answer better, so less is needed to hold it. */
const BYTES = {
  withGuesses: 4700,
  alone: 6200,
  report: 14_000,
  listedFile: 100,
};

/** The size that a packet aims at when none is given. */
export function packetSize({ question, needles }: Findings, listedFiles = 0): number {
  const short = !question.terms.length ? LISTING_BYTES : needles.length ? BYTES.withGuesses : BYTES.alone;
  return short + (BYTES.report - short) * question.reportness + listedFiles * BYTES.listedFile;
}
