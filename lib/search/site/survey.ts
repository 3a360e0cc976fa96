import { Failure } from "../../io/failure.ts";
import { readText } from "../../page/formats/read.ts";
import { termsOf } from "../../text/terms.ts";
import { type Lead, leadsIn, type Listing } from "./leads.ts";
import { mkdocsIndexPath, readMkdocsIndex } from "./mkdocs.ts";
import { pageOnSite, sitePageKey } from "./scope.ts";
import { readSitemap } from "./sitemap.ts";
import { readSphinxIndex, sphinxIndexPath } from "./sphinx.ts";
import type { StartPage } from "./start_page.ts";
import type { Visit } from "./visit.ts";

/** How links to a site's lists of its own pages are worded, the most telling kind first. */
const LIST_PAGES = [
  /^((general|keyword|subject|alphabetical|full|a-z|permuted)( \w+)? )?index$/i,
  /^(site ?map|(complete |full )?table of contents|contents|all (pages|articles|topics))$/i,
  /^(directives|(quick|command|api) reference|documentation|docs)$/i,
];
const MOST_LIST_PAGES = 2;
const MOST_SITEMAPS = 3;

/** What a site says about its pages before they are read. */
export interface Survey extends Listing {
  /** The listing covers the pages' text, so their links would add little. */
  isFullText?: boolean;
  /** Lists that were read, and are no results. */
  lists?: URL[];
}

/** The site's search index; failing that its llms.txt; failing that its own lists of pages and its sitemap. */
export async function surveySite(visit: Visit, first: StartPage, question: string): Promise<Survey> {
  const { start, startPage, source } = first;
  const links = startPage instanceof Failure ? [] : leadsIn(startPage.document);
  const isOfUse = ({ leads }: Listing): boolean => leads.some(({ url }) => pageOnSite(url, start));

  const index = await searchIndex(visit, first, question, links);
  if (isOfUse(index)) return { ...index, leads: index.leads.concat(links), isFullText: true };
  if (/\/llms\.txt$/.test(start.pathname) && links.length > 0) return { leads: links, lists: [start] };
  if (/<(urlset|sitemapindex)\b/.test(source.slice(0, 1000))) {
    return { leads: await sitemapLeads(visit, [], question, source), lists: [start] };
  }

  // The site's own lists make guesses at other files a poor use of requests.
  const lists = listPagesAmong(links, start).filter((url) => visit.allows(url)).slice(0, MOST_LIST_PAGES);
  const folder = new URL(start.pathname.replace(/\/([^/.]+)$/, "/$1/"), start);
  for (const url of new Set([new URL("llms.txt", folder).href, ...lists.length ? [] : [`${start.origin}/llms.txt`]])) {
    const leads = await llmsLeads(visit, url);
    if (isOfUse({ leads })) return { leads: leads.concat(links) };
  }
  const sitemaps = visit.sitemaps.length || lists.length ? visit.sitemaps : [new URL("sitemap.xml", folder).href];
  const pages = await Promise.all(lists.map((url) => visit.page(url.href)));
  const listed = pages.flatMap((page) => page instanceof Failure ? [] : leadsIn(page.document));
  return { leads: links.concat(listed, await sitemapLeads(visit, sitemaps, question)), lists };
}

async function searchIndex(
  visit: Visit,
  { start, source }: StartPage,
  question: string,
  links: Lead[],
): Promise<Listing> {
  const sphinx = sphinxIndexPath(source);
  const path = sphinx ?? mkdocsIndexPath(source);
  const file = path === undefined ? undefined : await visit.listing(path, start);
  if (!file) return { leads: [] };
  return sphinx ? readSphinxIndex(file.text, file.url, question, links) : readMkdocsIndex(file.text, file.url);
}

async function llmsLeads(visit: Visit, url: string): Promise<Lead[]> {
  const file = await visit.listing(url);
  // Some servers answer every path with their home page.
  if (!file || /^\s*</.test(file.text)) return [];
  return leadsIn(await readText(file.text, { contentType: "text/markdown", baseUrl: file.url }));
}

/** Of several sitemaps, those whose addresses share words with the question or the site's path come first. */
async function sitemapLeads(visit: Visit, sitemaps: string[], question: string, firstText = ""): Promise<Lead[]> {
  const wanted = new Set(termsOf(`${question} ${visit.site.pathname} docs`));
  const promise = (url: string): number => termsOf(url).filter((term) => wanted.has(term)).length;
  let leads: Lead[] = [];
  for (let [read, text] = [0, firstText];; read++) {
    const found = await readSitemap(text);
    leads = leads.concat(found.pages.map((url) => ({ url, text: "" })));
    sitemaps = found.sitemaps.concat(sitemaps).map((url) => ({ url, promise: promise(url) }))
      .sort((a, b) => b.promise - a.promise).map(({ url }) => url);
    if (read === MOST_SITEMAPS || sitemaps.length === 0) return leads;
    text = (await visit.listing(sitemaps.shift()!))?.text ?? "";
  }
}

function listPagesAmong(links: Lead[], start: URL): URL[] {
  const lists = LIST_PAGES.flatMap((wording) => links.filter(({ text }) => wording.test(text.trim())))
    .flatMap(({ url }) => pageOnSite(url, start) ?? []).filter((url) => sitePageKey(url) !== sitePageKey(start));
  return [...new Map(lists.map((url) => [sitePageKey(url), url])).values()];
}
