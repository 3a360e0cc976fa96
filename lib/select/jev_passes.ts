import { askInBatches, type Batching } from "../judge/batches.ts";
import type { Jev } from "../jev/client.ts";
import { estimateJevTokens, REQUEST_OVERHEAD_TOKENS } from "../jev/estimate.ts";
import { type Document, headingPath } from "../formats/document.ts";
import { withoutLinkTargets } from "../formats/link.ts";
import type { Passage } from "./passages.ts";

const CRITERIA = "A passage helps if it gives part of the answer to any question or keyword in the query, or a " +
  "condition or exception of it. One that only mentions the subject does not.";
const WINDOW = { maxItems: 120, maxTokens: 3000 };
/** In characters: a passage is judged with enough of each neighbour to make up `whole`, within these bounds. */
const CONTEXT = { least: 120, most: 400, whole: 900 };
/** A question and a key, beside each passage's text. */
const TOKENS_A_QUESTION = 30;
/** How many of the best passages by words are judged alone at once, in case the first pass names them. Small pages get fewer. */
const [MOST_GUESSES, PASSAGES_A_GUESS] = [6, 22];
/** The share of the token limit that the first pass may use. */
const FIRST_PASS_SHARE = 0.85;

/** Jev's probabilities. A passage that is in neither map is unjudged. */
export interface Verdicts {
  /** From the first pass, among its neighbours. */
  amongOthers: Map<Passage, number>;
  /** From the second pass, for candidates. */
  alone: Map<Passage, number>;
}

export interface Passes {
  jev: Jev;
  query: string;
  document: Document;
  /** In page order. */
  passages: Passage[];
  /** The passages by word match, best first. */
  byWords(): Promise<Passage[]>;
  candidateThreshold: number;
}

/** Shows Jev the whole page in windows to find candidates, and then each candidate alone. */
export async function judgeInTwoPasses(
  { jev, query, document, passages, byWords, candidateThreshold }: Passes,
): Promise<Verdicts> {
  const verdicts: Verdicts = { amongOthers: new Map(), alone: new Map() };
  const places = new Map(passages.map((passage, place) => [passage, place]));
  const asked = new Map<Passage, Promise<number | undefined>>();

  function askAlone(passage: Passage): Promise<number | undefined> {
    if (!asked.has(passage)) {
      const place = places.get(passage)!;
      const context = Math.max(CONTEXT.least, Math.min(CONTEXT.most, (CONTEXT.whole - passage.text.length) >> 1));
      const state = {
        query,
        criteria: `${CRITERIA} Context only resolves references.`,
        section: headingPath(document, passage.section).slice(-3).join(" > "),
        passage: withHeaderRow(document, passage),
        context_before: passages[place - 1]?.text.slice(-context) ?? "",
        context_after: passages[place + 1]?.text.slice(0, context) ?? "",
      };
      const rel = { type: "noul", instructions: "Does `passage` help answer `query`, by `criteria`?" } as const;
      asked.set(passage, jev.ask(state, { rel }).then((answers) => answers?.rel.value));
    }
    return asked.get(passage)!;
  }

  const firstPass = askInBatches(jev, await withinLimit(passages, byWords, jev.tokensLeft * FIRST_PASS_SHARE), {
    ...WINDOW,
    textOf: (passage) => passage.text,
    build: (batch) => windowRequest(query, document, batch),
    onBatch: (batch, answers) =>
      Promise.all(batch.map(async (passage, at) => {
        verdicts.amongOthers.set(passage, answers[at].p.value);
        const alone = answers[at].p.value >= candidateThreshold ? await askAlone(passage) : undefined;
        if (alone !== undefined) verdicts.alone.set(passage, alone);
      })),
  });
  // The pause lets the first pass leave before the ranking holds the thread.
  const guesses = new Promise((resume) => setTimeout(resume, 6)).then(byWords).then((bestFirst) =>
    Promise.all(bestFirst.slice(0, Math.min(MOST_GUESSES, Math.ceil(passages.length / PASSAGES_A_GUESS))).map(askAlone))
  );
  await Promise.all([firstPass, guesses]);
  return verdicts;
}

function windowRequest(
  query: string,
  document: Document,
  batch: Passage[],
): ReturnType<Batching<Passage>["build"]> {
  // Keys count from the window's start, so that an edit elsewhere on the page leaves its cached answers good.
  const keyOf = (at: number): string => `p${String(at).padStart(3, "0")}`;
  const entries = batch.map((passage, at) => {
    // Within a window, the outer heading and a table's header row are given once.
    const continues = at > 0 && batch[at - 1].section === passage.section && batch[at - 1].last >= passage.first - 1;
    const section = headingPath(document, passage.section).slice(continues ? -1 : -2).join(" > ");
    const text = continues ? passage.text : withHeaderRow(document, passage);
    return [keyOf(at), section ? `[${section}] ${text}` : text];
  });
  return {
    state: { query, criteria: CRITERIA, passages: Object.fromEntries(entries) },
    questions: batch.map((_, at) => ({
      p: { type: "noul", instructions: `Does \`passages.${keyOf(at)}\` help, by \`criteria\`?` },
    })),
  };
}

function withHeaderRow({ blocks }: Document, { first, text }: Passage): string {
  const header = blocks[first].kind === "row"
    ? blocks[first].needs?.filter((index) => blocks[index].kind === "row")
    : undefined;
  return [...header?.map((index) => withoutLinkTargets(blocks[index].text)) ?? [], text].join("\n");
}

/** All the passages, or the best by words that the limit allows, in page order. */
async function withinLimit(passages: Passage[], byWords: () => Promise<Passage[]>, limit: number): Promise<Passage[]> {
  const overhead = 1.15 + REQUEST_OVERHEAD_TOKENS / WINDOW.maxTokens;
  const fitting = (candidates: Passage[]): Passage[] => {
    let spent = 0;
    return candidates.filter(({ text }) =>
      spent <= limit && (spent += estimateJevTokens(text) * overhead + TOKENS_A_QUESTION) <= limit
    );
  };
  if (fitting(passages).length === passages.length) return passages;
  const sent = new Set(fitting(await byWords()));
  return passages.filter((passage) => sent.has(passage));
}
