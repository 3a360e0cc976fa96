import type { Jev } from "../jev/client.ts";
import { estimateJevTokens } from "../jev/estimate.ts";
import type { Answers, Questions, State } from "../jev/question.ts";

export interface Batching<Item> {
  /** The request for some items: one state, and for each item, in order, its own questions under any names. */
  build(batch: Item[]): { state: State; questions: Questions[] };
  /** What an item adds to the state, for sizing batches. */
  textOf(item: Item): string;
  /** Items a request; 20 unless given. */
  maxItems?: number;
  /** Estimated tokens of `textOf` a request; 12,000 unless given. Jev takes a state of 32,000. */
  maxTokens?: number;
  /** Called as each batch is answered. `askInBatches` waits for what it returns, such as a second pass. */
  onBatch?(batch: Item[], answers: Answers[]): void | Promise<unknown>;
}

/**
 * Asks about all items at once, in the order given, so put the best first in case a limit is reached. Each item gets
 * its answers, or undefined if it is unjudged. A batch that is refused for its size or content is halved until the
 * item at fault stands alone. Neither Jev's failures nor an abort throw: see `jev.failure` and your signal.
 */
export async function askInBatches<Item>(
  jev: Jev,
  items: Item[],
  batching: Batching<Item>,
): Promise<(Answers | undefined)[]> {
  const results = new Array<Answers | undefined>(items.length).fill(undefined);

  async function askRange(start: number, end: number): Promise<void> {
    const batch = items.slice(start, end);
    const { state, questions } = batching.build(batch);
    const outcome = await jev.tryToAsk(state, joinQuestions(questions), batch.length > 1);
    if (outcome === "split") {
      const middle = (start + end) >> 1;
      await Promise.all([askRange(start, middle), askRange(middle, end)]);
    } else if (outcome) {
      const answers = questions.map((own, at) =>
        results[start + at] = Object.fromEntries(Object.keys(own).map((name) => [name, outcome[`${name}_${at}`]]))
      );
      await batching.onBatch?.(batch, answers);
    }
  }

  await Promise.all(ranges(items, batching).map(([start, end]) => askRange(start, end)));
  return results;
}

function joinQuestions(byItem: Questions[]): Questions {
  return Object.fromEntries(
    byItem.flatMap((own, at) => Object.entries(own).map(([name, question]) => [`${name}_${at}`, question])),
  );
}

function ranges<Item>(items: Item[], { textOf, maxItems = 20, maxTokens = 12_000 }: Batching<Item>): number[][] {
  const found: number[][] = [];
  let tokens = 0;
  items.forEach((item, at) => {
    const size = estimateJevTokens(textOf(item));
    const last = found.at(-1);
    if (last && at - last[0] < maxItems && tokens + size <= maxTokens) {
      last[1] = at + 1;
      tokens += size;
    } else {
      found.push([at, at + 1]);
      tokens = size;
    }
  });
  return found;
}
