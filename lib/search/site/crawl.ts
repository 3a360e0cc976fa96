import { Failure } from "../../io/failure.ts";
import { bestFirst, type Features, scoreOf } from "../../rank/linear_model.ts";
import type { Ranker } from "../ranker.ts";
import type { Loaded } from "../scrape/result_page.ts";
import { Frontier } from "./frontier.ts";
import { sitePageKey } from "./scope.ts";
import { readStartPage } from "./start_page.ts";
import { surveySite } from "./survey.ts";
import type { Visit } from "./visit.ts";
import { PAGE_WEIGHTS } from "./weights.ts";

/** Each wave of pages is chosen with what the ones before have shown. */
const PAGES_AT_ONCE = 2;

/**
 * Reads the pages of a site that are likeliest to answer, as far as the visit's requests go. By address, in order.
 * `onChoice` is shown what each wave was chosen from.
 */
export async function crawl(
  visit: Visit,
  ranker: Ranker,
  onChoice?: (unread: Map<string, Features>) => void,
): Promise<Map<string, Loaded>> {
  await visit.readRobots();
  const first = await readStartPage(visit);
  const { start, startPage } = first;
  const { whole, lists = [], ...listing } = await surveySite(
    visit,
    first,
    [ranker.ask.question, ...ranker.ask.expect].join(" "),
  );
  if (whole) return new Map([[whole.url!, whole]]);
  const frontier = new Frontier(listing, visit.site, start, ranker);
  for (const { href } of [start, ...lists]) frontier.markVisited(href);

  const isGuessed = Number(ranker.ask.expect.length > 0);
  const pages = new Map<string, Loaded>();
  while (visit.requestsLeft > 0) {
    const unread = await frontier.unread();
    onChoice?.(unread);
    const urls = [...unread.keys()];
    const wave: string[] = [];
    for (const at of bestFirst([...unread.values()].map((features) => scoreOf(features, PAGE_WEIGHTS, isGuessed)))) {
      if (wave.length === Math.min(PAGES_AT_ONCE, visit.requestsLeft)) break;
      if (visit.allows(new URL(urls[at]))) wave.push(urls[at]);
    }
    if (wave.length === 0) break;
    for (const url of wave) frontier.markVisited(url);
    (await Promise.all(wave.map((url) => visit.page(url)))).forEach((page, at) => {
      if (page instanceof Failure) return pages.set(wave[at], page);
      pages.set(page.url!.split("#")[0], page);
      frontier.learnFrom(page.document, page.url!);
    });
  }
  return lists.some((list) => sitePageKey(list) === sitePageKey(start)) ? pages : pages.set(start.href, startPage);
}
