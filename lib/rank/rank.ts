import type { DownloadOptions } from "../io/model.ts";
import { type WordSignals, wordSignals } from "./by_words.ts";
import { clausesOf, covering } from "./clauses.ts";
import { bestFirst, type FeatureColumns, largest, scoresOf } from "./linear_model.ts";
import { missingNames, textsWithRareNames } from "./find_names.ts";
import { namesIn } from "./names.ts";
import type { RerankOptions } from "./rerank.ts";
import type { Rankable } from "./signals.ts";

export type { Rankable };

export interface RankOptions extends DownloadOptions, RerankOptions {
  /** `words` is BM25 alone. */
  judge?: "local" | "words";
  /** Words and phrases that the answer may hold, from `parseExpect`. */
  expect?: string[];
}

export interface Ranking {
  /** One for each text; higher is better. They give an order, not a verdict. */
  scores: Float64Array;
  /** The texts' indexes, best first. */
  order: number[];
  /** The texts that hold a rare name of the question. They lead `order`, and must be shown whatever a judge says. */
  exact: number[];
  /** The names in the question that no text or heading has. */
  missing: string[];
  /** Whether any content word of the question or the guesses occurs at all. */
  matched: boolean;
  judge: "local" | "words";
  /** Why `local` fell back to `words`. */
  fallback?: string;
}

/** A question, or a part of one, with what words alone say about each text. */
interface Evidence {
  question: string;
  signals: WordSignals & FeatureColumns<"prior" | "byWords">;
}

/** Fitted, then rounded, so that a score is about the log of the odds that a text holds the answer. */
const WORD_WEIGHTS = { words: 1.8, heading: 2.3, section: 1.7, phrase: 1.5, around: 1.7 };
const PRIOR = { favoured: 3, peripheral: -1, scrap: -1.5 };
/** A text this short, such as "For example:", matches through its headings but says nothing. */
const SCRAP_CHARACTERS = 30;

/** Orders texts for a question: by BM25, and then, unless `judge` is `words`, by what the encoder makes of them. */
export async function rankTexts(question: string, texts: Rankable[], options: RankOptions = {}): Promise<Ranking> {
  const byWords = (): Promise<Ranking> => rankBy(question, texts, options, "words", ({ signals }) => signals.byWords);
  if (options.judge === "words") return byWords();
  const { EncoderError, loadEncoder, rerank } = await import("./rerank.ts");
  try {
    const encoder = await loadEncoder(options);
    return await rankBy(
      question,
      texts,
      options,
      "local",
      (part, share) => rerank(part.question, texts, part.signals, encoder, share, options),
    );
  } catch (error) {
    options.signal?.throwIfAborted();
    if (!(error instanceof EncoderError)) throw error;
    return { ...await byWords(), fallback: `the encoder did not load: ${error.message}` };
  }
}

/** Scores each clause of a question by itself. `share` is the clause's part of the work. */
async function rankBy(
  question: string,
  texts: Rankable[],
  { expect = [] }: RankOptions,
  judge: Ranking["judge"],
  score: (clause: Evidence, share: number) => Float64Array | Promise<Float64Array>,
): Promise<Ranking> {
  const prior = Float64Array.from(texts, priorOf);
  const evidenceFor = (asked: string): Evidence => {
    const signals = { ...wordSignals(asked, texts), prior };
    return { question: asked, signals: { ...signals, byWords: scoresOf(signals, { ...WORD_WEIGHTS, prior: 1 }) } };
  };
  const whole = evidenceFor(question);
  const clauses = clausesOf(question);
  const alone = clauses.length > 1
    ? covering(
      await Promise.all(clauses.map((clause) => score(evidenceFor(clause), 1 / clauses.length))),
      whole.signals.byWords,
    )
    : await score(whole, 1);
  const guessed = expect.length > 0 ? evidenceFor(expect.join(", ")).signals : undefined;
  const scores = guessed ? alone.map((score, at) => 0.7 * score + 0.5 * guessed.byWords[at]) : alone;
  const span = largest(scores) + largest(scores.map((score) => -score)) + 1;
  texts.forEach(({ hidden }, at) => scores[at] -= hidden ? span : 0);

  const names = namesIn(question);
  const exact = textsWithRareNames(names, texts, scores);
  const firstAlone = bestFirst(alone).find((at) => !texts[at].hidden);
  const leading = [...new Set([...exact, bestFirst(scores)[0], firstAlone])].filter((at) => at !== undefined);
  const best = largest(scores, -Infinity);
  leading.forEach((at, place) => scores[at] = best + (leading.length - place) / 100);
  return {
    scores,
    order: bestFirst(scores),
    exact,
    missing: missingNames(names, texts.flatMap(({ text, headings }) => [text, ...headings])),
    matched: [whole.signals, guessed].some((signals) => signals?.words.some((value) => value > 0)),
    judge,
  };
}

function priorOf({ text, favoured, peripheral }: Rankable): number {
  return (favoured ? PRIOR.favoured : 0) + (peripheral ? PRIOR.peripheral : 0) +
    (text.length < SCRAP_CHARACTERS ? PRIOR.scrap : 0);
}
