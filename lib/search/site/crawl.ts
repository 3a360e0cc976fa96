import { Failure } from "../../io/failure.ts";
import { termsOf } from "../../text/terms.ts";
import type { Ranker } from "../ranker.ts";
import type { Loaded } from "../scrape/result_page.ts";
import { citations, type Citing, citing } from "./citations.ts";
import { type Mention, mentionsIn } from "./mentions.ts";
import { rankPages } from "./rank_pages.ts";
import { pageOnSite, scopeOf, sitePageKey } from "./scope.ts";
import { readStartPage } from "./start_page.ts";
import { surveySite } from "./survey.ts";
import type { Visit } from "./visit.ts";

/** Each wave of pages is chosen with what the ones before have shown. */
const PAGES_AT_ONCE = 2;
/** Weighing the mentions again is slow, so it waits for a new one with a word of the question, or this share more pages. */
const GROWTH = 0.05;

/** Reads the pages of a site that are likeliest to answer, as far as the visit's requests go. By address, in order. */
export async function crawl(visit: Visit, ranker: Ranker): Promise<Map<string, Loaded>> {
  await visit.readRobots();
  const first = await readStartPage(visit);
  const { start, startPage } = first;
  const survey = await surveySite(visit, first, ranker.ask.question);
  if (survey.whole) return new Map([[survey.whole.url!, survey.whole]]);
  const known = [...new Set(survey.mentions.map(({ url }) => url))].flatMap((url) => pageOnSite(url, start) ?? []);
  const inScope = scopeOf(visit.site, start, known);
  const lists = (survey.lists ?? []).map(sitePageKey);
  const visited = new Set([sitePageKey(start), ...lists]);
  const addresses = new Map<string, string>();
  const pageOf = oncePerPage((written) => {
    const url = pageOnSite(written, start);
    if (!url || !inScope(url)) return undefined;
    if (!addresses.has(sitePageKey(url))) addresses.set(sitePageKey(url), url.href);
    return addresses.get(sitePageKey(url));
  });

  const pages = new Map<string, Loaded>();
  const read: Citing[] = [];
  const listed = new Set(survey.mentions.map(({ url }) => pageOf(url)));
  const isUnlisted = ({ url }: Mention): boolean => pageOf(url) !== undefined && !listed.has(pageOf(url));
  const discovered = new Set<string | undefined>();
  const wanted = new Set(termsOf(ranker.ask.question));
  let isPromising = false;
  let ranking = await rankPages(survey, pageOf, ranker);
  while (visit.requestsLeft > 0) {
    if (isPromising || discovered.size > GROWTH * listed.size) {
      for (const page of discovered) listed.add(page);
      discovered.clear();
      isPromising = false;
      ranking = await rankPages(survey, pageOf, ranker);
    }
    const wave: string[] = [];
    for (const page of ranking(await citations(read, ranker))) {
      if (wave.length === Math.min(PAGES_AT_ONCE, visit.requestsLeft)) break;
      if (!visited.has(sitePageKey(new URL(page))) && visit.allows(new URL(page))) wave.push(page);
    }
    if (wave.length === 0) break;
    for (const url of wave) visited.add(sitePageKey(new URL(url)));
    (await Promise.all(wave.map((url) => visit.page(url)))).forEach((page, at) => {
      if (page instanceof Failure) return pages.set(wave[at], page);
      pages.set(page.url!.split("#")[0], page);
      visited.add(sitePageKey(new URL(page.url!)));
      read.push(citing(page.document, page.url!, pageOf));
      if (survey.isFullText) return;
      const fresh = mentionsIn(page.document).filter(isUnlisted);
      for (const { url } of fresh) discovered.add(pageOf(url));
      isPromising ||= fresh.some(({ text }) => termsOf(text).some((term) => wanted.has(term)));
      survey.mentions = survey.mentions.concat(fresh);
    });
  }
  return lists.includes(sitePageKey(start)) ? pages : pages.set(start.href, startPage);
}

/** Thousands of mentions name a few hundred pages. */
function oncePerPage(pageOf: (url: string) => string | undefined): typeof pageOf {
  const seen = new Map<string, string | undefined>();
  return (written) => {
    const url = written.split("#")[0];
    if (!seen.has(url)) seen.set(url, pageOf(url));
    return seen.get(url);
  };
}
