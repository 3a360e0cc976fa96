import { askInBatches } from "../../lib/judge/batches.ts";
import type { Jev } from "../../lib/jev/client.ts";
import { estimateJevTokens, REQUEST_OVERHEAD_TOKENS } from "../../lib/jev/estimate.ts";
import type { Answers } from "../../lib/jev/question.ts";
import { termsOf } from "../../lib/text/terms.ts";

/** Over this, Jev confirms an item; over the second, the item is still worth a look. */
export const CONFIRMED = 0.5;
export const PLAUSIBLE = 0.25;

/** The same yes-or-no questions about each of some items. */
export interface Inquiry<Item> {
  /** What the state calls the items, such as `declarations`. */
  group: string;
  /** The rest of the state. Criteria stand here once, rather than in each question. */
  shared: Record<string, unknown>;
  describe(item: Item): object;
  /** By name. `item` is the item's path in the state, in backticks. */
  questions(item: string): Record<string, string>;
}

/** Every request repeats the question, so a long report is cut to its beginning. */
const MAX_QUERY_CHARACTERS = 4000;
const BATCH = { maxItems: 20, maxTokens: 8000 };
/** The JSON around a question, which the client's estimate counts. */
const QUESTION_OVERHEAD_TOKENS = 14;

/** Puts one search's inquiries to Jev, each within an allowance of tokens. */
export class Panel {
  readonly terms: Set<string>;
  /** Items that got no answer. */
  unjudged = 0;
  /** Whether an allowance kept back items that should have been asked about. */
  ranShort = false;
  /** By estimate, and with cached answers counted, so that a repeat of a search asks the same questions. */
  spent = 0;
  readonly #jev: Jev;
  readonly #query: string;

  constructor(jev: Jev, question: string) {
    this.#jev = jev;
    this.#query = clipped(question, MAX_QUERY_CHARACTERS);
    this.terms = new Set(termsOf(question));
  }

  /** The first of `items` that `tokens` pay for. */
  affordable<Item>(inquiry: Inquiry<Item>, items: Item[], tokens: number): { items: Item[]; cost: number } {
    const perRequest = REQUEST_OVERHEAD_TOKENS + 20 + estimateJevTokens(JSON.stringify([this.#query, inquiry.shared]));
    const perItem = Object.values(inquiry.questions(`\`${inquiry.group}.x00\``))
      .reduce((sum, text) => sum + estimateJevTokens(text) + QUESTION_OVERHEAD_TOKENS, 2);
    let cost = 0;
    let batch = { items: Infinity, tokens: 0 };
    for (const [at, item] of items.entries()) {
      const size = estimateJevTokens(JSON.stringify(inquiry.describe(item)));
      const isNew = batch.items >= BATCH.maxItems || batch.tokens + size > BATCH.maxTokens;
      batch = isNew ? { items: 1, tokens: size } : { items: batch.items + 1, tokens: batch.tokens + size };
      const added = size + perItem + (isNew ? perRequest : 0);
      if (cost + added > tokens) return { items: items.slice(0, at), cost };
      cost += added;
    }
    return { items, cost };
  }

  /** Each item's answers, or undefined if it is unjudged. The best items should come first. */
  async ask<Item>(inquiry: Inquiry<Item>, all: Item[], tokens: number): Promise<(Answers | undefined)[]> {
    const { items, cost } = this.affordable(inquiry, all, tokens);
    this.spent += cost;
    this.ranShort ||= items.length < all.length;
    const { group, shared, questions } = inquiry;
    const keyOf = (at: number): string => group[0] + String(at + 1).padStart(2, "0");
    const answers = await askInBatches(this.#jev, items.map(inquiry.describe), {
      ...BATCH,
      textOf: (item) => JSON.stringify(item),
      build: (batch) => ({
        state: { query: this.#query, ...shared, [group]: Object.fromEntries(batch.map((one, at) => [keyOf(at), one])) },
        questions: batch.map((_, at) =>
          Object.fromEntries(
            Object.entries(questions(`\`${group}.${keyOf(at)}\``))
              .map(([name, instructions]) => [name, { type: "noul", instructions }]),
          )
        ),
      }),
    });
    this.unjudged += all.length - answers.filter(Boolean).length;
    return all.map((_, at) => answers[at]);
  }
}

/** The start of a text, cut between words: half of a secret would not be recognised, and so not masked. */
export function clipped(text: string, most: number): string {
  if (text.length <= most) return text;
  let end = most;
  while (end > 0 && !/[\s,;()]|\P{ASCII}/u.test(text[end])) end--;
  return `${text.slice(0, end)} …`;
}
