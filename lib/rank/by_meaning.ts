import { openCache } from "../io/cache.ts";
import { identifierParts, isStopWord, wordsOf } from "../text/terms.ts";
import type { Encoder } from "./encoder.ts";
import type { FeatureColumns } from "./linear_model.ts";
import { bestNeighbour, type Rankable, standardised } from "./signals.ts";
import { dot, rowsOf } from "./vectors.ts";

/**
 * - `read`: 1 for the texts that the encoder read; the rest are 0 in every feature.
 * - `meaning`: the cosine of text and question, less the mean of those read.
 * - `tokens`: for each token of the question, how unusually close the text's nearest token is, in context.
 * - `tokensBeside`: the same for the better of its neighbours.
 */
export type MeaningFeatures = FeatureColumns<"read" | "meaning" | "tokens" | "tokensBeside">;

/** The encoder's time goes by tokens, and it loses nothing by not seeing these, marks, or a word's third use. */
const FILLER = new Set(
  "a an the of to in is are be that this it and as for on by will which was were been its with".split(" "),
);
const MOST = { question: 64, heading: 8, text: 80 };
/** Vectors are kept as bytes. Their parts rarely pass a quarter. */
const BYTE_SCALE = 400;

export interface MeaningOptions {
  /** How many tokens to read in all. */
  budget: number;
  /** False to keep no vectors. */
  cache: boolean;
  signal?: AbortSignal;
}

/** What the encoder made of one text. */
export interface Comparison {
  at: number;
  /** How many tokens had been read when this text was, with its own. */
  spent: number;
  cosine: number;
  /** For each token of the question, the cosine of the text's nearest. */
  nearest: number[];
}

/** Has the encoder read the texts in the given order until its budget is spent, and compares them with the question. */
export async function compareTexts(
  question: string,
  texts: Rankable[],
  order: number[],
  encoder: Encoder,
  { budget, signal, cache: enabled }: MeaningOptions,
): Promise<Comparison[]> {
  const cache = openCache("vectors", { version: 1, maxBytes: 128 * 1024 * 1024, enabled });
  const asked = encoder.encode(encoder.tokens(question.slice(0, 1000)).slice(0, MOST.question), signal).then(rowsOf);

  async function compare(at: number, tokens: number[], spent: number): Promise<Comparison> {
    const stored = await cache.read(tokens.join());
    // New vectors are rounded too, so that the cache changes no result.
    const bytes = stored ?? toBytes(await encoder.encode(tokens, signal));
    if (!stored) await cache.write(tokens.join(), bytes);
    const [[wholeQuestion, ...questionTokens], [whole, ...own]] = [await asked, rowsOf(fromBytes(bytes))];
    const nearest = questionTokens.map((token) => own.reduce((most, other) => Math.max(most, dot(token, other)), 0));
    return { at, spent, cosine: dot(whole, wholeQuestion), nearest };
  }

  const comparisons = [];
  let spent = 0;
  for (const at of order) {
    const tokens = tokensOf(texts[at], encoder);
    if ((spent += tokens.length + 2) > budget && comparisons.length > 0) break;
    comparisons.push(compare(at, tokens, spent));
  }
  return (await Promise.all([asked, Promise.all(comparisons)]))[1];
}

export function meaningFeatures(read: Comparison[], texts: Rankable[]): MeaningFeatures {
  const [wasRead, meaning, tokens] = Array.from({ length: 3 }, () => new Float64Array(texts.length));
  const meanCosine = read.reduce((sum, { cosine }) => sum + cosine, 0) / read.length;
  for (const { at, cosine } of read) [wasRead[at], meaning[at]] = [1, cosine - meanCosine];
  read[0]?.nearest.forEach((_, token, { length }) => {
    const deviations = standardised(Float64Array.from(read, ({ nearest }) => nearest[token]), 0.03);
    read.forEach(({ at }, place) => tokens[at] += deviations[place] / length);
  });
  return { read: wasRead, meaning, tokens, tokensBeside: bestNeighbour(tokens, texts) };
}

function tokensOf({ text, headings }: Rankable, encoder: Encoder): number[] {
  const plainWords = (written: string): string[] => wordsOf(written).flatMap(identifierParts);
  const heading = [...new Set(plainWords(headings.at(-1) ?? ""))].filter((word) => !isStopWord(word));
  const uses = new Map<string, number>();
  const isWanted = (word: string): boolean =>
    !FILLER.has(word) && uses.set(word, (uses.get(word) ?? 0) + 1).get(word)! <= 2;
  const sentences = text.slice(0, 2000).split(/\.\s/).map((sentence) =>
    plainWords(sentence).filter(isWanted).join(" ")
  );
  return [
    ...encoder.tokens(heading.join(" ")).slice(0, MOST.heading),
    ...encoder.tokens(`: ${sentences.filter(Boolean).join(". ")}`).slice(0, MOST.text),
  ];
}

function toBytes(values: Float32Array): Uint8Array {
  const bytes = new Uint8ClampedArray(values.length);
  for (let at = 0; at < values.length; at++) bytes[at] = values[at] * BYTE_SCALE + 128;
  return new Uint8Array(bytes.buffer);
}

function fromBytes(bytes: Uint8Array): Float32Array {
  const values = new Float32Array(bytes.length);
  for (let at = 0; at < bytes.length; at++) values[at] = (bytes[at] - 128) / BYTE_SCALE;
  return values;
}
