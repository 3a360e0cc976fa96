import { askInBatches } from "../../judge/batches.ts";
import type { Jev } from "../../jev/client.ts";
import { estimateJevTokens } from "../../jev/estimate.ts";
import { withoutLinkTargets } from "../../formats/link.ts";
import { renderPassages } from "../../select/render.ts";
import { itemName, needOf } from "../ask_about_results.ts";
import { overlapFrom } from "./chunks.ts";
import type { Source, WeighedChunk } from "./source.ts";

const BATCH_CHUNKS = 24;
/** With the questions and JSON's own marks, a batch stays under 24,000. */
const BATCH_TOKENS = 20_000;
/** What a chunk costs besides its text and overlap: its question, its names and its share of the request. */
const TOKENS_PER_CHUNK = 90;
const CRITERIA = "A chunk is worth quoting if its text gives facts, steps, code or first-hand experience that help " +
  "with the query. Navigation, advertising and text that only shares the topic are not. Its context_before is the " +
  "end of the chunk before, and only helps to understand the text. When unsure, the answer is no.";

/** Asks Jev about the pages' chunks, each once, and sets `probability` and `rejected` on those that it answers for. */
export async function judgeChunks(jev: Jev, sources: Source[], query: string, goal?: string): Promise<void> {
  const affordable = withinTokens(sources.flatMap(({ chunks }) => chunks), jev.tokensLeft);
  await Promise.all(sources.map(async ({ result, document, chunks }) => {
    const items = chunks.flatMap((chunk, at) =>
      affordable.has(chunk)
        ? [{
          chunk,
          context: at ? overlapFrom(chunks[at - 1].text) : "",
          text: withoutLinkTargets(renderPassages(document, chunk.passages)),
        }]
        : []
    );
    const answers = await askInBatches(jev, items, {
      maxItems: BATCH_CHUNKS,
      maxTokens: BATCH_TOKENS,
      textOf: ({ context, text }) => context + text,
      build: (batch) => ({
        state: {
          query,
          goal,
          criteria: CRITERIA,
          page_title: result.title,
          chunks: Object.fromEntries(
            batch.map(({ context, text }, at) => [itemName(at), { context_before: context || undefined, text }]),
          ),
        },
        questions: batch.map((_, at) => ({
          quote: {
            type: "noul",
            instructions: `Is \`chunks.${itemName(at)}.text\` worth quoting for ${needOf(goal)}?`,
          },
        })),
      }),
    });
    items.forEach(({ chunk }, at) => {
      chunk.probability = answers[at]?.quote.value;
      chunk.rejected = (chunk.probability ?? 1) < 0.5;
    });
  }));
}

/** Past the limit on Jev's tokens, the local rank decides what is sent. */
function withinTokens(chunks: WeighedChunk[], tokens: number): Set<WeighedChunk> {
  return new Set(
    chunks.toSorted((a, b) => a.place - b.place)
      .filter(({ text }) => (tokens -= estimateJevTokens(text) * 1.3 + TOKENS_PER_CHUNK) >= 0),
  );
}
