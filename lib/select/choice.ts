import type { CommonOptions } from "../settings/options.ts";
import type { PagePassage } from "./page_passages.ts";

/** A question, with the caller's guesses at the answer's wording. */
export interface Ask {
  question: string;
  expect: string[];
}

/** Where Jev's probabilities begin to count. */
export interface JevThresholds {
  /** The first-pass probability that makes a passage a candidate; 0.6 unless given. */
  candidateThreshold?: number;
  /** The second-pass probability that keeps a passage; 0.8 unless given. */
  keepThreshold?: number;
  /** The second-pass probability that keeps the neighbour of a kept passage; 0.6 unless given. */
  neighborThreshold?: number;
  /** With Jev, near misses are added up to this many tokens; 300 unless given. */
  minOutputTokens?: number;
}

export interface ChooseOptions extends JevThresholds, Pick<CommonOptions, "progress" | "signal"> {
  /** The tokens that some passages would print as. */
  tokensOf(passages: PagePassage[]): number;
  /** 1 for the reader. With 3, passages a third as likely are still worth their tokens, the cap is 3 times as high, and the encoder reads further. */
  thoroughness?: number;
}

/** What is worth printing. The caller packs it into its own budget. */
export interface Choice {
  /** Best first; several questions take turns. */
  wanted: PagePassage[];
  /** Of `wanted`, those that Jev did not keep, and that are there for want of better. */
  nearMisses: PagePassage[];
  /** The next best, for naming sections. It may repeat `wanted`. */
  runnersUp: PagePassage[];
  /** False if Jev confirmed nothing, or no word of any question is there. */
  matched: boolean;
  /** How many Jev confirmed. */
  confirmed: number;
  /** Names in the questions that no passage has. */
  missing: string[];
  /** The local judge that ranked, and why if it was a fallback. */
  ranker: "local" | "words";
  fallback?: string;
  notes: string[];
}
