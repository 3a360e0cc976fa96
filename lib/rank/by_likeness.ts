import { remembering } from "../text/remembering.ts";
import { isStopWord, partsOfWord, wordsOf } from "../text/terms.ts";
import { idf } from "./bm25.ts";
import type { Encoder } from "./encoder.ts";
import type { FeatureColumns } from "./linear_model.ts";
import { bestNeighbour, nearHeadings, type Rankable, shareOfBest, standardised } from "./signals.ts";
import { addTo, DIMENSIONS, dot, makeUnit } from "./vectors.ts";

/**
 * - `likeWords`: for each word of the question, how unusually close the text's nearest word is.
 * - `likeWordsBeside`: the same for the better of its neighbours.
 * - `topic`: how close the mean of its words is to the mean of the question's.
 */
export type LikenessFeatures = FeatureColumns<"likeWords" | "likeWordsBeside" | "topic">;

const MOST_QUESTION_WORDS = 32;
/** Cosines of unrelated words stay below the first; a word's other forms reach the second. */
const [UNRELATED, SAME] = [0.2, 0.8];
const MOST_DEVIATIONS = 4;
/** The length of a text's vector is estimated from this many of its dimensions, which is quicker and ranks as well. */
const SAMPLED_DIMENSIONS = 96;

/** Evidence from words that are like the question's. It uses the encoder's vocabulary alone, so it is cheap enough for every text. */
export function likenessFeatures(question: string, texts: Rankable[], encoder: Encoder): LikenessFeatures {
  const words: string[] = [];
  const idsIn = wordNumberer(words);
  const asked = idsIn(question).slice(0, MOST_QUESTION_WORDS);
  const own = texts.map(({ text }) => idsIn(text));
  const above: number[][] = [];
  texts.forEach((item, at) =>
    above.push(item.headings === texts[at - 1]?.headings ? above[at - 1] : idsIn(nearHeadings(item)))
  );
  const all = own.map((ids, at) => [...new Set([...ids, ...above[at]])]);
  const vectors = encoder.wordVectors(words);

  const likeWords = new Float64Array(texts.length);
  const questionTopic = new Float32Array(DIMENSIONS);
  for (const word of asked) {
    const nearest = nearestIn(all, vectors, word);
    standardised(nearest, 0.05).forEach((deviations, at) => likeWords[at] += clamp(deviations, MOST_DEVIATIONS));
    const holding = nearest.reduce((sum, value) => sum + clamp((value - UNRELATED) / (SAME - UNRELATED), 1), 0);
    addTo(questionTopic, vectors[word], idf(holding, texts.length));
  }
  makeUnit(questionTopic);

  const holding = new Float64Array(vectors.length);
  for (const ids of all) for (const id of ids) holding[id]++;
  const weights = holding.map((count) => idf(count, texts.length));
  const cosines = vectors.map((vector) => dot(vector, questionTopic));
  const sum = new Float32Array(SAMPLED_DIMENSIONS);
  const topic = likeWords.map((_, at) => {
    let [product, squares] = [0, 0];
    sum.fill(0);
    all[at].forEach((id, place) => {
      const weight = place < own[at].length ? weights[id] : weights[id] / 2;
      product += weight * cosines[id];
      addTo(sum, vectors[id], weight);
    });
    for (const value of sum) squares += value * value;
    return product / (Math.sqrt(squares * DIMENSIONS / SAMPLED_DIMENSIONS) || 1);
  });
  const shares = shareOfBest(likeWords);
  return { likeWords: shares, likeWordsBeside: bestNeighbour(shares, texts), topic };
}

/** For each text, the cosine of `word` and the nearest of the text's own words. */
function nearestIn(texts: number[][], vectors: Float32Array[], word: number): Float64Array {
  const [cosines, nearest] = [new Float64Array(vectors.length), new Float64Array(texts.length)];
  for (let id = 0; id < vectors.length; id++) cosines[id] = dot(vectors[id], vectors[word]);
  cosines[word] = 1;
  for (let at = 0; at < texts.length; at++) {
    const ids = texts[at];
    for (let place = 0; place < ids.length; place++) {
      if (cosines[ids[place]] > nearest[at]) nearest[at] = cosines[ids[place]];
    }
  }
  return nearest;
}

/** Gives the distinct content words of a text as their places in `words`, which it adds to. */
function wordNumberer(words: string[]): (text: string) => number[] {
  const idOf = remembering(Infinity, (word) => words.push(word) - 1);
  const idsOf = remembering(Infinity, (written) => partsOfWord(written).filter((part) => !isStopWord(part)).map(idOf));
  return (text) => {
    const found = new Set<number>();
    for (const word of wordsOf(text)) for (const id of idsOf(word)) found.add(id);
    return [...found];
  };
}

function clamp(value: number, most: number): number {
  return Math.max(0, Math.min(most, value));
}
