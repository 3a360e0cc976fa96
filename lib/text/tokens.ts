import { packageFile } from "../io/assets.ts";
import { loadedOnce, remembering } from "./remembering.ts";
import { TokenTable } from "./token_table.ts";

/** Counts a text's `cl100k_base` tokens. */
export type TokenCounter = (text: string) => number;

/** cl100k_base's split into pieces; no token crosses from one piece to the next. */
const PIECE =
  /'(?:[sStTmMdD\u017f]|[rRvV][eE]|[lL]{2})|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\p{White_Space}\p{L}\p{N}]+[\r\n]*|\p{White_Space}*[\r\n]+|\p{White_Space}+(?!\P{White_Space})|\p{White_Space}+/gu;
/** Merging is quadratic, so a longer piece is counted in parts of this size. That may add a token at each cut. */
const LONGEST_PIECE_BYTES = 512;
const MOST_REMEMBERED = 200_000;

/**
 * The counter, over tiktoken's own table. tiktoken itself takes longer to load than a whole page takes to read, so
 * only its data is used; a test holds the two to the same counts.
 */
export const loadTokenCounter: () => Promise<TokenCounter> = loadedOnce(() =>
  packageFile("@dqbd/tiktoken", "encoders/cl100k_base.json").then(counterOver)
);

/** A rough count that needs no table: four ASCII characters or one other character a token. */
export function estimateTokens(text: string): number {
  let quarters = text.length;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code > 0x7f) quarters += code < 0x800 ? 1 : 3;
  }
  return Math.ceil(quarters / 4);
}

function counterOver(file: Uint8Array): TokenCounter {
  // Built at the first count, which may be while a request is waited for.
  let table: TokenTable | undefined;
  const encoder = new TextEncoder();
  const countPiece = remembering(MOST_REMEMBERED, (piece) => {
    const bytes = encoder.encode(piece);
    let count = 0;
    for (let at = 0; at < bytes.length; at += LONGEST_PIECE_BYTES) {
      count += mergedCount(table ??= new TokenTable(file), bytes, at, Math.min(bytes.length, at + LONGEST_PIECE_BYTES));
    }
    return count;
  });
  return (text) => {
    let total = 0;
    for (const piece of text.match(PIECE) ?? []) total += countPiece(piece);
    return total;
  };
}

/** Byte-pair merging: joins the neighbours that form the lowest-ranked token until none do. */
function mergedCount(table: TokenTable, bytes: Uint8Array, from: number, to: number): number {
  if (table.rank(bytes, from, to) < Infinity) return 1;
  const cuts = Array.from({ length: to - from + 1 }, (_, at) => from + at);
  const pairRank = (at: number): number => at + 2 < cuts.length ? table.rank(bytes, cuts[at], cuts[at + 2]) : Infinity;
  const ranks = cuts.map((_, at) => pairRank(at));
  while (true) {
    let best = 0;
    for (let at = 1; at < ranks.length; at++) if (ranks[at] < ranks[best]) best = at;
    if (ranks[best] === Infinity) return cuts.length - 1;
    cuts.splice(best + 1, 1);
    ranks.splice(best + 1, 1);
    ranks[best] = pairRank(best);
    if (best > 0) ranks[best - 1] = pairRank(best - 1);
  }
}
