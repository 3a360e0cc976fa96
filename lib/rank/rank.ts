import { messageOf } from "../io/failure.ts";
import type { DownloadOptions } from "../io/model.ts";
import { wordSignals } from "./by_words.ts";
import type { Encoder } from "./encoder.ts";
import { bestFirst, type Rankable, weighted } from "./signals.ts";

export type { Rankable };

export interface RankOptions extends DownloadOptions {
  /** `words` is BM25 alone. */
  judge?: "local" | "words";
  /** How many word pieces the encoder may read, all texts together; it reads the most promising. */
  encodeBudget?: number;
  /** False to keep no vectors. */
  cache?: boolean;
}

export interface Ranking {
  /** One for each text; higher is better. They give an order, not a verdict. */
  scores: Float64Array;
  /** The texts' indexes, best first. */
  order: number[];
  /** Whether any content word of the question occurs at all. */
  matched: boolean;
  judge: "local" | "words";
  /** Why `local` fell back to `words`. */
  fallback?: string;
}

/** Fitted, then rounded, so that a score is about the log of the odds that a text holds the answer. */
const WORD_WEIGHTS = { words: 1.8, heading: 2.3, section: 1.7, phrase: 1.5, around: 1.7 };
const PRIOR = { favoured: 3, peripheral: -1, scrap: -1.5 };
/** A text this short, such as "For example:", matches through its headings but says nothing. */
const SCRAP_CHARACTERS = 30;

/** Orders texts for a question: by BM25, and then, unless `judge` is `words`, by what the encoder makes of them. */
export async function rankTexts(question: string, texts: Rankable[], options: RankOptions = {}): Promise<Ranking> {
  const signals = wordSignals(question, texts);
  const matched = signals.words.some((score) => score > 0);
  const prior = Float64Array.from(texts, priorOf);
  const byWords = weighted({ ...signals, prior }, { ...WORD_WEIGHTS, prior: 1 });
  const ranking = (scores: Float64Array, judge: Ranking["judge"]): Ranking => ({
    scores,
    order: bestFirst(scores),
    matched,
    judge,
  });
  if (options.judge === "words") return ranking(byWords, "words");

  const { fuse, loadEncoder } = await import("./fuse.ts");
  let encoder: Encoder;
  try {
    encoder = await loadEncoder(options);
  } catch (error) {
    options.signal?.throwIfAborted();
    return { ...ranking(byWords, "words"), fallback: `the encoder did not load: ${messageOf(error)}` };
  }
  return ranking(await fuse(question, texts, { ...signals, prior, byWords }, encoder, options), "local");
}

function priorOf({ text, favoured, peripheral }: Rankable): number {
  return (favoured ? PRIOR.favoured : 0) + (peripheral ? PRIOR.peripheral : 0) +
    (text.length < SCRAP_CHARACTERS ? PRIOR.scrap : 0);
}
