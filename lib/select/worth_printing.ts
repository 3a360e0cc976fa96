import type { Ranking } from "../rank/rank.ts";
import { estimateTokens } from "../text/tokens.ts";
import type { Page, PagePassage } from "./page_passages.ts";
import { linkShareOf } from "./rankable.ts";
import { thoughtAround } from "./thoughts.ts";

/** An answer is worth this many tokens, so a passage of 100 is printed if it has about one chance in 200. */
const TOKENS_AN_ANSWER = 22_000;
/** Having the answer in its whole thought is worth this many more. */
const TOKENS_A_WHOLE = 700;
/** A signature or an announcing sentence this short is always worth having. */
const SLIGHT_TOKENS = 30;
/** How much of a list or sample comes with the sentence that announces it: always, and for a sure answer. */
const [LEAST_ANNOUNCED, MOST_ANNOUNCED] = [120, 800];
/** About what a `##` line costs. */
const HEADING_TOKENS = 15;
/** Text beside the main content may answer, but is no filler: its worth counts this much, less its share of links. */
const PERIPHERAL_SHARE = 0.25;
/** The ranker is too sure of its best page, so the first passages of the next few are worth this much more. */
const [RIVAL_PAGES, RIVAL_WORTH] = [3, 10];
const MOST_CANDIDATES = 100;

/**
 * Groups of passages that are worth their tokens, best first; each prints whole or not at all.
 */
export function worthPrinting(
  passages: PagePassage[],
  { order, leading, probabilities }: Ranking,
  thoroughness: number,
): PagePassage[][] {
  const taken = new Set<number>();
  const costOf = (group: number[]): number =>
    group.reduce((sum, at) => sum + (taken.has(at) ? 0 : estimateTokens(passages[at].text) + 2), 0);
  const pages = new Set<Page>();
  const groups: number[][] = [];
  const take = (group: number[]): void => {
    if (costOf(group) > 0) groups.push(group);
    for (const at of group) taken.add(at);
  };
  for (const at of order.slice(0, MOST_CANDIDATES)) {
    const { page, first, section, text } = passages[at], { peripheral } = page.document.blocks[first];
    const [isLeading, probability] = [leading.includes(at), Math.min(1, probabilities[at])];
    const share = peripheral ? PERIPHERAL_SHARE * (1 - linkShareOf(passages[at], page.document.blocks)) ** 2 : 1;
    const isRival = !pages.has(page) && pages.add(page).size <= RIVAL_PAGES;
    const worth = probability * share * (isRival ? RIVAL_WORTH : 1) * TOKENS_AN_ANSWER * thoroughness;
    if (!isLeading && (text === "" || worth < costOf([at]))) continue;
    // Manuals repeat paragraphs from page to page.
    if (!isLeading && [...taken].some((other) => passages[other].text === text && passages[other].page !== page)) {
      continue;
    }

    const { needed, wholes } = thoughtAround(passages, at);
    const announced = LEAST_ANNOUNCED + Math.sqrt(probability) * (MOST_ANNOUNCED - LEAST_ANNOUNCED);
    const group = [at, ...needed.filter((_, place) => place === 0 || costOf(needed.slice(0, place + 1)) <= announced)];
    const opensSection = ![...taken].some((other) =>
      passages[other].page === page && passages[other].section === section
    );
    if (!isLeading && worth < costOf(group) + (opensSection ? HEADING_TOKENS : 0)) continue;
    take(group);
    for (const whole of wholes) {
      const inWhole = whole.reduce(
        (sum, other) => sum + probabilities[other],
        at === order[0] ? Math.max(0.5, probability) : probability,
      );
      if (costOf(whole) <= SLIGHT_TOKENS + Math.min(1, inWhole) * TOKENS_A_WHOLE) take(whole);
    }
  }
  return groups.map((group) => group.map((at) => passages[at]));
}
