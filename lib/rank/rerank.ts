import { likenessSignals } from "./by_likeness.ts";
import { type MeaningOptions, meaningSignals } from "./by_meaning.ts";
import type { WordSignals } from "./by_words.ts";
import type { Encoder } from "./encoder.ts";
import { bestFirst, type FeatureColumns, largest, scoresOf, softmax } from "./linear_model.ts";
import type { Rankable } from "./signals.ts";

export { EncoderError, loadEncoder } from "./encoder.ts";

export interface RerankOptions extends Partial<Omit<MeaningOptions, "budget">> {
  /** How many tokens the encoder may read, all texts together; it reads the most promising. Unless given, it reads enough to find the first few. */
  encodeBudget?: number;
  /** For a caller with much room: the best texts, up to this many characters, are taken unread, and `encodeBudget` goes to those after them. */
  sureCharacters?: number;
}

/** Of more texts than this, those that match worst by words are not looked at further. */
const MOST_COMPARED = 1500;
/** Reading twice as much finds about one answer more in a hundred. */
const ENCODE_BUDGET = 1800;
/** The encoder stops early once the texts that it has read are this likely to hold the answer. */
const [SURE_ENOUGH, LEAST_READ] = [0.9, 8];
/** A text that is taken unread scores as if the encoder had liked it. */
const SURE_BONUS = 3;
/** What a text costs a caller besides its own characters. */
const OVERHEAD_CHARACTERS = 100;

// Fitted, then rounded, as the weights of words alone are.
const FIRST_WEIGHTS = {
  words: 0.5,
  heading: 2.4,
  section: 1.1,
  phrase: 0.7,
  likeWords: 3.2,
  likeWordsBeside: 1.1,
  topic: 8.5,
  prior: 1,
};
const FINAL_WEIGHTS = { first: 0.45, prior: 0.55, read: 0.9, meaning: 3, tokens: 2.3, tokensBeside: 0.4 };
/** The encoder knows English. For other scripts its vectors are mostly noise, and the words have to count for more. */
const OTHER_SCRIPT_WEIGHT = 1;

/** Scores from the words' evidence and the encoder's: first from its vocabulary, for all texts, then from its reading of the best. */
export async function rerank(
  question: string,
  all: Rankable[],
  known: WordSignals & FeatureColumns<"prior" | "byWords">,
  encoder: Encoder,
  share: number,
  { encodeBudget, sureCharacters = 0, cache = true, signal }: RerankOptions,
): Promise<Float64Array> {
  const compared = bestFirst(known.byWords).slice(0, MOST_COMPARED).sort((a, b) => a - b);
  const texts = compared.map((at) => all[at]);
  const narrowed = Object.fromEntries(
    Object.entries(known).map(([name, values]) => [name, Float64Array.from(compared, (at) => values[at])]),
  ) as typeof known;
  const byWords = /[^\p{sc=Latin}\P{L}]{2}/u.test(question) ? OTHER_SCRIPT_WEIGHT : 0;

  const likeness = likenessSignals(question, texts, encoder);
  const first = scoresOf({ ...narrowed, ...likeness }, { ...FIRST_WEIGHTS, byWords });
  const { sure, rest } = sureCharacters > 0
    ? pastTheSure(first, texts, share * sureCharacters)
    : { sure: [], rest: bestFirst(first) };
  const order = encodeBudget === undefined ? contenders(first) : rest;
  const meaning = await meaningSignals(question, texts, order, encoder, {
    budget: share * (encodeBudget ?? ENCODE_BUDGET),
    cache,
    signal,
  });
  const final = scoresOf({ ...narrowed, ...meaning, first }, { ...FINAL_WEIGHTS, byWords });
  for (const at of sure) final[at] += SURE_BONUS;

  const bestByWords = largest(known.byWords);
  const worst = final.reduce((least, score) => Math.min(least, score), 0);
  const scores = known.byWords.map((score) => score - bestByWords + worst - 1);
  compared.forEach((at, place) => scores[at] = final[place]);
  return scores;
}

/** Sorts the texts by odds per character, and splits off those that fit in `characters`. At least one is left over. */
function pastTheSure(scores: Float64Array, texts: Rankable[], characters: number): { sure: number[]; rest: number[] } {
  const order = bestFirst(scores.map((score, at) => score - Math.log(texts[at].text.length + OVERHEAD_CHARACTERS)));
  const cut = order.findIndex((at) => (characters -= texts[at].text.length) <= 0);
  return { sure: order.slice(0, cut), rest: order.slice(cut) };
}

function contenders(scores: Float64Array): number[] {
  const chanceOf = softmax(scores);
  let covered = 0;
  return bestFirst(scores).filter((at, place) =>
    (covered += chanceOf[at]) - chanceOf[at] < SURE_ENOUGH || place < LEAST_READ
  );
}
