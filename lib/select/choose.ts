import type { Judge } from "../judge/judge.ts";
import { chooseByRank } from "./by_rank.ts";
import type { Ask, Choice, ChooseOptions } from "./choice.ts";
import type { PagePassage } from "./page_passages.ts";
import type { PassageSizes } from "./passages.ts";

/** Each passage costs a question, and each candidate a request, so Jev's are larger than those of local ranking. */
const JEV_SIZES: PassageSizes = { short: 250, joined: 800, long: 1200 };

/**
 * Chooses the passages that answer the questions, from one page or many: by Jev's verdicts if it may see any of the
 * pages, and by local rank for whatever it leaves unjudged. `cut` gives the pages' passages, at least one, in these
 * sizes or else the usual ones. The judge's report says who decided.
 */
export async function choosePassages(
  pages: { isPrivate: boolean }[],
  cut: (sizes?: PassageSizes) => PagePassage[],
  asks: Ask[],
  judge: Judge,
  options: ChooseOptions,
): Promise<Choice> {
  const judged = pages.some((page) => judge.takes(page))
    ? await (await import("./by_jev.ts")).chooseByJev(cut(JEV_SIZES), asks, judge, options)
    : undefined;
  return judged ?? chooseByRank(cut(), asks, judge.local, options);
}
