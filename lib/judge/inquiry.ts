import { estimateJevTokens, REQUEST_OVERHEAD_TOKENS } from "../jev/estimate.ts";
import type { Question, Questions } from "../jev/question.ts";

/** The same questions about each of some items. It is all that a command has to say to the judge. */
export interface Inquiry<Item> {
  /** What the state calls the items, such as `passages`. Without it, each item is the state of a request of its own. */
  group?: string;
  /** The rest of the state, beside `query`. Criteria stand here once, rather than in each question. */
  shared?: Record<string, unknown>;
  /** What Jev sees of an item: any JSON, with an `Excerpt` for text that is cut. `previous` is in the same request. */
  describe(item: Item, previous?: Item): unknown;
  /** By name; a string is a yes-or-no question. `item` is the item's path in the state, in backticks. */
  questions(item: string): Record<string, string | Question>;
  /** Whether an item comes from a file, stdin or a private address. None does unless given. */
  isPrivate?(item: Item): boolean;
  /** Items a request; 20 unless given. */
  maxItems?: number;
  /** Estimated tokens of the items in a request; 8,000 unless given. Jev takes a state of 32,000. */
  maxTokens?: number;
}

/** The JSON around a question and around an item, which the client's estimate counts. */
const [TOKENS_A_QUESTION, TOKENS_AN_ITEM] = [12, 3];

/** The request about some items. Each item's questions get its place as a suffix. */
export function requestFor<Item>(
  { group, shared, describe, questions }: Inquiry<Item>,
  batch: Item[],
): { state: object; questions: Questions } {
  // Jev tells named items apart better than indexed ones. Names count from the request's start, so that an edit
  // elsewhere leaves its cached answers good.
  const names = batch.map((_, at) => `${group?.[0]}${String(at + 1).padStart(2, "0")}`);
  const described = batch.map((item, at) => describe(item, batch[at - 1]));
  const items = group ? { [group]: Object.fromEntries(names.map((name, at) => [name, described[at]])) } : described[0];
  return {
    state: { ...shared, ...items as object },
    questions: Object.fromEntries(names.flatMap((item, at) =>
      Object.entries(questions(`\`${group}.${item}\``)).map((
        [name, asked],
      ) => [`${name}_${at}`, typeof asked === "string" ? { type: "noul", instructions: asked } : asked])
    )),
  };
}

/** The first items that `tokens` pay for, in batches, with their estimated cost. */
export function batchesWithin<Item>(
  { group, shared, describe, questions, maxItems = group ? 20 : 1, maxTokens = 8000 }: Inquiry<Item>,
  items: Item[],
  tokens: number,
): { batches: Item[][]; cost: number } {
  const tokensOf = (value: unknown): number => estimateJevTokens(JSON.stringify(value));
  const perRequest = REQUEST_OVERHEAD_TOKENS + 20 + tokensOf(shared);
  const perItem = Object.values(questions(`\`${group}.x00\``))
    .reduce((sum, question) => sum + tokensOf(question) + TOKENS_A_QUESTION, TOKENS_AN_ITEM);
  const batches: Item[][] = [];
  let [cost, inBatch] = [0, 0];
  for (const item of items) {
    const batch = batches.at(-1);
    let size = tokensOf(describe(item, batch?.at(-1)));
    const isNew = !batch || batch.length >= maxItems || inBatch + size > maxTokens;
    if (isNew && batch) size = tokensOf(describe(item));
    const added = size + perItem + (isNew ? perRequest : 0);
    if (cost + added > tokens) break;
    cost += added;
    inBatch = isNew ? size : inBatch + size;
    if (isNew) batches.push([item]);
    else batch.push(item);
  }
  return { batches, cost };
}
