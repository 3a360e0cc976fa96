import pLimit from "p-limit";
import { isExecutable } from "../io/assets.ts";
import { messageOf } from "../io/failure.ts";
import { type DownloadOptions, modelFile } from "../io/model.ts";
import { OnnxRuntime } from "../io/onnx.ts";
import { loadOnnxLibrary } from "../io/onnx_library.ts";
import { addTo, DIMENSIONS, makeUnit, rowsOf } from "./vectors.ts";
import { vocabularyOf } from "./vocabulary.ts";
import { UNKNOWN_TOKEN, wordPieces } from "./word_pieces.ts";

const MOST_THREADS = 4;
const [START, END] = [101, 102];

// Places in the model's file, which is pinned by hash.
/** The token vectors: one byte a dimension, with 128 for zero. */
const TOKEN_VECTORS_AT = 288_599;
/** The tokens before these are marks and single letters. */
const [FIRST_WORD_TOKEN, TOKEN_COUNT] = [2000, 30_522];

/** all-MiniLM-L6-v2, a small English sentence encoder. */
export interface Encoder {
  /** The ids of a text's tokens. */
  tokens(text: string): number[];
  /** Unit vectors, one after another: that of the whole run of tokens, then that of each token in its context. */
  encode(tokens: number[], signal?: AbortSignal): Promise<Float32Array>;
  /** Words' unit vectors out of context, which take no run of the model. All zeros for a word that it cannot spell. */
  wordVectors(words: string[]): Float32Array[];
}

/** The model or its runtime is missing or does not run here. */
export class EncoderError extends Error {}

function blame(cause: unknown): never {
  throw new EncoderError(messageOf(cause), { cause });
}

let loading: Promise<Encoder> | undefined;

/** The process's one encoder. Where it cannot load, this or `encode` throws an `EncoderError`; a later call tries again. */
export function loadEncoder(options: DownloadOptions = {}): Promise<Encoder> {
  return loading ??= load(options).catch((error) => {
    loading = undefined;
    return blame(error);
  });
}

async function load(options: DownloadOptions): Promise<Encoder> {
  // The runtime's steps run on another thread, and the caller works on while the session opens.
  // A model that may have to be downloaded waits until the runtime is known to load.
  const readModel = (): Promise<Uint8Array> => modelFile("model_quantized.onnx", options);
  const embedded = isExecutable ? readModel() : undefined;
  embedded?.catch(() => {});
  const runtime = new OnnxRuntime(await loadOnnxLibrary());
  const [model] = await Promise.all([embedded ?? readModel(), runtime.started]);
  const opening = runtime.openSession(model);
  opening.catch(() => loading = undefined);
  const idOf = vocabularyOf(new TextDecoder().decode(await modelFile("tokenizer.json", options)));
  const onAThread = pLimit(Math.min(MOST_THREADS, navigator.hardwareConcurrency));
  const tokens = (text: string): number[] => wordPieces(idOf, text);
  const centre = meanToken(model);
  return {
    tokens,
    wordVectors: (words) =>
      rowsOf(new Float32Array(words.length * DIMENSIONS)).map((vector, at) => {
        const whole = idOf(words[at]), own = whole === undefined ? tokens(words[at]) : [whole];
        if (own.includes(UNKNOWN_TOKEN)) return vector;
        for (const token of own) addToken(vector, model, token, centre);
        return makeUnit(vector);
      }),
    async encode(tokens: number[], signal?: AbortSignal): Promise<Float32Array> {
      const ids = BigInt64Array.from([START, ...tokens, END], BigInt);
      const [input_ids, attention_mask, token_type_ids] = [ids, ids.map(() => 1n), ids.map(() => 0n)]
        .map((data) => ({ data, shape: [1, ids.length] }));
      const states = { data: new Float32Array(ids.length * DIMENSIONS), shape: [1, ids.length, DIMENSIONS] };
      const session = await opening.catch(blame);
      await onAThread(() => {
        signal?.throwIfAborted();
        return session({ input_ids, attention_mask, token_type_ids }, { last_hidden_state: states });
      }).catch(blame);
      return withPooled(states.data);
    },
  };
}

function addToken(sum: Float32Array, model: Uint8Array, token: number, centre: Float32Array): void {
  const start = TOKEN_VECTORS_AT + token * DIMENSIONS;
  for (let at = 0; at < DIMENSIONS; at++) sum[at] += model[start + at] - centre[at];
}

/** What all tokens have in common, from a sample; left in, it would make any two words alike. */
function meanToken(model: Uint8Array): Float32Array {
  const [sum, zero] = [new Float32Array(DIMENSIONS), new Float32Array(DIMENSIONS)];
  const [samples, step] = [1000, Math.floor((TOKEN_COUNT - FIRST_WORD_TOKEN) / 1000)];
  for (let sample = 0; sample < samples; sample++) addToken(sum, model, FIRST_WORD_TOKEN + sample * step, zero);
  return sum.map((value) => value / samples);
}

/** The mean of all the states takes the place of the start mark's, and the end mark's is dropped. */
function withPooled(states: Float32Array): Float32Array {
  const [whole, ...rest] = rowsOf(states);
  for (const row of rest) addTo(whole, row, 1);
  [whole, ...rest].forEach(makeUnit);
  return states.subarray(0, -DIMENSIONS);
}
