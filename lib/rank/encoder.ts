import { type DownloadOptions, modelFile } from "../io/model.ts";
import { checkRuntime, openSession, Tensor } from "../io/onnx.ts";
import { remembering } from "../text/remembering.ts";
import { addTo, DIMENSIONS, makeUnit, rowsOf } from "./vectors.ts";

const MOST_REMEMBERED_WORDS = 20_000;
const [UNKNOWN, START, END] = [100, 101, 102];

// Places in the model's file, which is pinned by hash.
/** The word-piece vectors: one byte a dimension, with 128 for zero. */
const PIECE_VECTORS_AT = 288_599;
/** The pieces before these are marks and single letters. */
const [FIRST_WORD_PIECE, PIECE_COUNT] = [2000, 30_522];
/** The element types of the inputs, and of two steps that pass the mask on unchanged. */
const INT64_NAMES = ["input_ids", "attention_mask", "token_type_ids", "/Unsqueeze_output_0", "/Unsqueeze_1_output_0"];
const DECLARATIONS_AT = 22_931_000;
const [ONNX_INT32, ONNX_INT64] = [6, 7];

/** all-MiniLM-L6-v2, a small English sentence encoder. */
export interface Encoder {
  /** The ids of a text's word pieces. */
  pieces(text: string): number[];
  /** Unit vectors, one after another: that of the whole run of pieces, then that of each piece in its context. */
  encode(pieces: number[]): Float32Array;
  /** A word's unit vector out of context, which takes no run of the model. All zeros for a word that it cannot spell. */
  wordVector(word: string): Float32Array;
}

let loading: Promise<Encoder> | undefined;

/** The process's one encoder. Throws, with the reason, where it cannot load; a later call tries again. */
export function loadEncoder(options: DownloadOptions = {}): Promise<Encoder> {
  return loading ??= load(options).catch((error) => {
    loading = undefined;
    throw error;
  });
}

async function load(options: DownloadOptions): Promise<Encoder> {
  checkRuntime();
  const model = await modelFile("model_quantized.onnx", options);
  const vocabulary = JSON.parse(new TextDecoder().decode(await modelFile("tokenizer.json", options)));
  const { Tokenizer } = await import("@huggingface/tokenizers");
  const tokenizer = new Tokenizer(vocabulary, {});
  narrowInputs(model);
  const session = await openSession(model);
  const pieces = (text: string): number[] => tokenizer.encode(text, { add_special_tokens: false }).ids;
  const centre = meanPiece(model);
  return {
    pieces,
    wordVector: remembering(MOST_REMEMBERED_WORDS, (word) => {
      const vector = new Float32Array(DIMENSIONS);
      const whole = vocabulary.model.vocab[word];
      for (const piece of typeof whole === "number" ? [whole] : pieces(word)) {
        if (piece === UNKNOWN) return vector.fill(0);
        const start = PIECE_VECTORS_AT + piece * DIMENSIONS;
        for (let at = 0; at < DIMENSIONS; at++) vector[at] += model[start + at] - centre[at];
      }
      return makeUnit(vector);
    }),
    encode(pieces: number[]): Float32Array {
      const ids = Int32Array.from([START, ...pieces, END]);
      const row = (data: Int32Array): Tensor => new Tensor("int32", data, [1, ids.length]);
      const inputs = {
        input_ids: row(ids),
        attention_mask: row(ids.map(() => 1)),
        token_type_ids: row(ids.map(() => 0)),
      };
      return withPooled(session(inputs, "last_hidden_state"));
    },
  };
}

/** Declares the model's inputs as 32-bit, which changes no result. Deno 1 cannot hand an addon a BigInt64Array. */
function narrowInputs(model: Uint8Array): void {
  const declarations = new TextDecoder("latin1").decode(model.subarray(DECLARATIONS_AT));
  for (const name of INT64_NAMES) {
    // The name is followed by two nested fields, each a tag and a length, and then by the type's tag.
    const at = DECLARATIONS_AT + declarations.indexOf(`${name}\x12`) + name.length + 5;
    if (model[at] === ONNX_INT64) model[at] = ONNX_INT32;
  }
}

/** What all pieces have in common, from a sample; left in, it would make any two words alike. */
function meanPiece(model: Uint8Array): Float32Array {
  const mean = new Float32Array(DIMENSIONS);
  const [samples, step] = [1000, Math.floor((PIECE_COUNT - FIRST_WORD_PIECE) / 1000)];
  for (let sample = 0; sample < samples; sample++) {
    const start = PIECE_VECTORS_AT + (FIRST_WORD_PIECE + sample * step) * DIMENSIONS;
    for (let at = 0; at < DIMENSIONS; at++) mean[at] += model[start + at] / samples;
  }
  return mean;
}

/** The mean of all the states takes the place of the start mark's, and the end mark's is dropped. */
function withPooled(states: Float32Array): Float32Array {
  const [whole, ...rest] = rowsOf(states);
  for (const row of rest) addTo(whole, row, 1);
  [whole, ...rest].forEach(makeUnit);
  return states.subarray(0, -DIMENSIONS);
}
