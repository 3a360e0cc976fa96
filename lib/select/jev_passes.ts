import { headingPath } from "../formats/document.ts";
import { withoutLinkTargets } from "../formats/link.ts";
import type { Inquiry } from "../judge/inquiry.ts";
import type { Judge } from "../judge/judge.ts";
import { type Cut, Excerpt } from "../text/excerpt.ts";
import type { PagePassage } from "./page_passages.ts";

const CRITERIA = "A passage helps if it gives part of the answer to any question or keyword in the query, or a " +
  "condition or exception of it. One that only mentions the subject does not.";
/** In characters: a passage is judged with enough of each neighbour to make up `whole`, within these bounds. */
const CONTEXT = { least: 120, most: 400, whole: 900 };
/** How many of the best passages by words are judged alone at once, in case the first pass names them. */
const [MOST_EARLY, PASSAGES_FOR_EACH_EARLY] = [6, 22];
/** The share of the token limit that the first pass may use. */
const FIRST_PASS_SHARE = 0.85;

/** Jev's probabilities. A passage that is in neither map is unjudged. */
export interface Verdicts {
  /** From the first pass, among its neighbours. */
  amongOthers: Map<PagePassage, number>;
  /** From the second pass, for candidates. */
  alone: Map<PagePassage, number>;
}

/** Shows Jev all the passages in windows to find candidates, and then each candidate alone. */
export async function judgeInTwoPasses(
  judge: Judge,
  passages: PagePassage[],
  byWords: () => Promise<PagePassage[]>,
  candidateThreshold: number,
): Promise<Verdicts> {
  const verdicts: Verdicts = { amongOthers: new Map(), alone: new Map() };
  const { inWindows, singly } = inquiriesAbout(passages);
  const askAlone = async (passage: PagePassage, early = false): Promise<number | undefined> =>
    (await judge.ask(singly, [passage], { early }))[0]?.rel.value;
  const askedEarly = new Map<PagePassage, Promise<number | undefined>>();

  // Past the limit on tokens, the best by words are sent, in reading order.
  const tokens = judge.tokensLeft * FIRST_PASS_SHARE;
  const sendable = (all: PagePassage[]): PagePassage[] => all.filter(({ page }) => judge.takes(page));
  let sent = sendable(passages);
  if (judge.affordable(inWindows, sent, tokens).length < sent.length) {
    const best = new Set(judge.affordable(inWindows, sendable(await byWords()), tokens));
    judge.leaveUnjudged(sent.filter((passage) => !best.has(passage)));
    sent = sent.filter((passage) => best.has(passage));
  }
  const firstPass = judge.ask(inWindows, sent.concat(passages.filter(({ page }) => !judge.takes(page))), {
    async onAnswers(passage, { p }): Promise<void> {
      verdicts.amongOthers.set(passage, p.value);
      if (p.value < candidateThreshold) return;
      if (!askedEarly.has(passage)) askedEarly.set(passage, Promise.resolve(undefined));
      const alone = await askedEarly.get(passage) ?? await askAlone(passage);
      if (alone !== undefined) verdicts.alone.set(passage, alone);
    },
  });
  // The pause lets the first pass leave before the ranking holds the thread.
  const early = new Promise((resume) => setTimeout(resume, 6)).then(byWords).then((bestFirst) => {
    const count = Math.min(MOST_EARLY, Math.ceil(sent.length / PASSAGES_FOR_EACH_EARLY));
    for (const passage of sendable(bestFirst).slice(0, count)) {
      if (!askedEarly.has(passage)) askedEarly.set(passage, askAlone(passage, true));
    }
    return Promise.all(askedEarly.values());
  });
  await Promise.all([firstPass, early]);
  return verdicts;
}

function inquiriesAbout(passages: PagePassage[]): Record<"inWindows" | "singly", Inquiry<PagePassage>> {
  const places = new Map(passages.map((passage, place) => [passage, place]));
  const beside = (passage: PagePassage, step: number): PagePassage | undefined => {
    const other = passages[places.get(passage)! + step];
    return other?.page === passage.page ? other : undefined;
  };
  /** A stretch of a passage, with the text that was cut from it on either side. */
  const cutOf = (passage: PagePassage, start = 0, end = passage.text.length): Cut => {
    const [before, after] = [beside(passage, -1), beside(passage, 1)];
    const [gapBefore, gapAfter] = [before && gapBetween(before, passage), after && gapBetween(passage, after)];
    const head = gapBefore === undefined ? "" : before!.text + gapBefore;
    const text = head + passage.text + (gapAfter === undefined ? "" : gapAfter + after!.text);
    return { text, start: head.length + Math.max(0, start), end: head.length + Math.min(end, passage.text.length) };
  };
  const pathOf = ({ page, section }: PagePassage, depth: number): string =>
    headingPath(page.document, section).slice(-depth).join(" > ");
  const isPrivate = ({ page }: PagePassage): boolean => page.isPrivate;
  return {
    inWindows: {
      group: "passages",
      shared: { criteria: CRITERIA },
      maxItems: 120,
      maxTokens: 3600,
      isPrivate,
      describe(passage, previous): Excerpt {
        // Within a window, the outer heading and a table's header row are given once.
        const continues = previous && previous === beside(passage, -1) && previous.section === passage.section;
        const path = pathOf(passage, continues ? 1 : 2);
        return new Excerpt(path && `[${path}] `, continues ? "" : headerRows(passage), cutOf(passage));
      },
      questions: (item) => ({ p: `Does ${item} help, by \`criteria\`?` }),
    },
    singly: {
      shared: { criteria: `${CRITERIA} Context only resolves references.` },
      isPrivate,
      describe(passage): object {
        const size = Math.max(CONTEXT.least, Math.min(CONTEXT.most, (CONTEXT.whole - passage.text.length) >> 1));
        const [before, after] = [beside(passage, -1), beside(passage, 1)];
        return {
          section: pathOf(passage, 3),
          passage: new Excerpt(headerRows(passage), cutOf(passage)),
          context_before: before ? new Excerpt(cutOf(before, before.text.length - size)) : "",
          context_after: after ? new Excerpt(cutOf(after, 0, size)) : "",
        };
      },
      questions: () => ({ rel: "Does `passage` help answer `query`, by `criteria`?" }),
    },
  };
}

/** The source text between two passages, if a cut parted them. */
function gapBetween(before: PagePassage, after: PagePassage): string | undefined {
  const { text, glue } = after.page.document.blocks[after.first];
  return before.last === after.first ? text.slice(before.part!.end, after.part!.start) : glue;
}

function headerRows({ page: { document: { blocks } }, first }: PagePassage): string {
  const needs = blocks[first].kind === "row" ? blocks[first].needs ?? [] : [];
  return needs.filter((at) => blocks[at].kind === "row").map((at) => `${withoutLinkTargets(blocks[at].text)}\n`).join(
    "",
  );
}
