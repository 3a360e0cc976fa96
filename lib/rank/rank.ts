import { messageOf } from "../io/failure.ts";
import type { DownloadOptions } from "../io/model.ts";
import { termsOf } from "../text/terms.ts";
import { rarity, termStrength } from "./bm25.ts";

/** One thing to rank. Neighbours in the list with the same `group` lend each other some of their score. */
export interface Rankable {
  text: string;
  /** Its heading path or title, outermost first. */
  headings: string[];
  group?: unknown;
  /** The reader pointed at it, as with a URL's fragment. */
  favoured?: boolean;
}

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

export async function rankTexts(question: string, texts: Rankable[], options: RankOptions = {}): Promise<Ranking> {
  const terms = texts.map((item) => termsOf(`${item.headings.slice(-2).join(" ")} ${item.text}`));
  const mean = terms.reduce((sum, own) => sum + own.length, 0) / texts.length;
  const scores = new Float64Array(texts.length);
  for (const term of new Set(termsOf(question))) {
    const counts = terms.map((own) => own.filter((other) => other === term).length);
    const weight = rarity(counts.filter(Boolean).length, texts.length);
    counts.forEach((count, at) => scores[at] += weight * termStrength(count, terms[at].length / mean));
  }
  const matched = scores.some((score) => score > 0);
  const ordered = (): number[] => texts.map((_, at) => at).sort((a, b) => scores[b] - scores[a]);
  if (options.judge === "words") return { scores, order: ordered(), matched, judge: "words" };
  try {
    const { loadEncoder, dot } = await import("./encoder.ts");
    const encoder = await loadEncoder(options);
    const asked = encoder.encode(encoder.pieces(question).slice(0, 128));
    let left = options.encodeBudget ?? 3000;
    for (const at of ordered()) {
      const pieces = encoder.pieces(`${texts[at].headings.slice(-2).join(" ")} ${texts[at].text}`).slice(0, 200);
      if ((left -= pieces.length) < 0) break;
      scores[at] += 25 * Math.max(0, dot(asked, encoder.encode(pieces)));
    }
    return { scores, order: ordered(), matched, judge: "local" };
  } catch (error) {
    options.signal?.throwIfAborted();
    return {
      scores,
      order: ordered(),
      matched,
      judge: "words",
      fallback: `the encoder did not load: ${messageOf(error)}`,
    };
  }
}
