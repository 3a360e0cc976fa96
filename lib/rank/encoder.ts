import { type DownloadOptions, modelFile } from "../io/model.ts";
import { checkRuntime, openSession, Tensor } from "../io/onnx.ts";

export const DIMENSIONS = 384;
const [START, END] = [101, 102];

// Places in the model's file, which is pinned by hash.
/** The word-piece vectors: one byte a dimension, with 128 for zero. */
const PIECE_VECTORS_AT = 288_599;
/** The element types of the inputs, and of two steps that pass the mask on unchanged. */
const INT64_NAMES = ["input_ids", "attention_mask", "token_type_ids", "/Unsqueeze_output_0", "/Unsqueeze_1_output_0"];
const DECLARATIONS_AT = 22_931_000;
const [ONNX_INT32, ONNX_INT64] = [6, 7];

/** all-MiniLM-L6-v2, a small English sentence encoder. */
export interface Encoder {
  /** The ids of a text's word pieces. */
  pieces(text: string): number[];
  /** The unit vector of a run of word pieces. */
  encode(pieces: number[]): Float32Array;
  /** A piece's own vector, out of context, with 128 for zero. */
  pieceVector(piece: number): Uint8Array;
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
  return {
    pieces: (text) => tokenizer.encode(text, { add_special_tokens: false }).ids,
    pieceVector: (piece) =>
      model.subarray(PIECE_VECTORS_AT + piece * DIMENSIONS, PIECE_VECTORS_AT + (piece + 1) * DIMENSIONS),
    encode(pieces: number[]): Float32Array {
      const ids = Int32Array.from([START, ...pieces, END]);
      const row = (data: Int32Array): Tensor => new Tensor("int32", data, [1, ids.length]);
      const inputs = {
        input_ids: row(ids),
        attention_mask: row(ids.map(() => 1)),
        token_type_ids: row(ids.map(() => 0)),
      };
      return pooled(session(inputs, "last_hidden_state"));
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

function pooled(states: Float32Array): Float32Array {
  const sum = new Float32Array(DIMENSIONS);
  for (let start = 0; start < states.length; start += DIMENSIONS) {
    for (let at = 0; at < DIMENSIONS; at++) sum[at] += states[start + at];
  }
  const length = Math.sqrt(dot(sum, sum));
  return sum.map((value) => value / length);
}

export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}
