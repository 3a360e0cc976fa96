import { inTurns } from "../../select/by_rank.ts";
import type { Choice } from "../../select/choice.ts";
import { byPage } from "../../select/page_passages.ts";
import { chooseLocally } from "../scrape/choose_text.ts";
import type { ResultPage } from "../scrape/result_page.ts";
import type { Search } from "../search.ts";

/** The thoroughness for all pages together and for each of the best by itself, and how many those are. */
const EFFORTS = { guessed: { together: 0.8, each: 0.5, pages: 2 }, alone: { together: 2, each: 2, pages: 3 } };
/** Pages are compared by their share of this many best passages. */
const BEST_PASSAGES = 20;

/**
 * Chooses among the passages of a site's pages. Those are all on one subject, so that many passages look alike in a
 * joint ranking. The best pages are therefore ranked by themselves as well.
 */
export async function chooseOnSite(pages: ResultPage[], search: Search): Promise<Choice> {
  if (pages.length === 1) return chooseLocally(pages, search);
  const { together, each, pages: count } = EFFORTS[search.ranker.ask.expect.length > 0 ? "guessed" : "alone"];
  const choice = await chooseLocally(pages, search, together);
  const best = choice.runnersUp.slice(0, BEST_PASSAGES);
  const shares = byPage(best).map(([page, own]) => ({
    page: page as ResultPage,
    share: own.reduce((sum, passage) => sum + 1 / (1 + best.indexOf(passage)), 0),
  }));
  const lists = [choice.wanted];
  for (const { page } of choice.missing.length > 0 ? [] : shares.sort((a, b) => b.share - a.share).slice(0, count)) {
    lists.push((await chooseLocally([page], search, each)).wanted);
  }
  return { ...choice, wanted: inTurns(lists) };
}
