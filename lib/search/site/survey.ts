import { Failure } from "../../io/failure.ts";
import { readText } from "../../formats/read.ts";
import { termsOf, wordsOf } from "../../text/terms.ts";
import type { Page } from "../scrape/read_source.ts";
import { htmlLeads } from "./html_leads.ts";
import { type Lead, leadsIn, type Listing } from "./leads.ts";
import { hasKeywordIndex, listPages, onePageEdition } from "./list_pages.ts";
import { mkdocsIndexPath, readMkdocsIndex } from "./mkdocs.ts";
import { pageOnSite, sitePageKey } from "./scope.ts";
import { readSitemap } from "./sitemap.ts";
import { readSphinxIndex, sphinxIndexPath } from "./sphinx.ts";
import type { StartPage } from "./start_page.ts";
import type { Visit } from "./visit.ts";

const MOST_LIST_PAGES = 2;
const MOST_SITEMAPS = 3;
/** A first page that links to this many others is the site's table of contents. */
const WELL_LINKED = 50;
/** A lead of this many words says what its page is about. */
const DESCRIPTION_WORDS = 6;

/** What a site says about its pages before they are read. */
export interface Survey extends Listing {
  /** The listing covers the pages' text, so their links would add little. */
  isFullText?: boolean;
  /** Lists that were read, and are no results. */
  lists?: URL[];
  /** The whole manual on one page, which leaves nothing else to read. */
  whole?: Page;
}

/** The first that the site has of: a search index, a one-page edition, llms.txt, its lists of pages and sitemap. */
export async function surveySite(visit: Visit, first: StartPage, question: string): Promise<Survey> {
  const { start, startPage, source } = first;
  const document = startPage instanceof Failure ? undefined : startPage.document;
  const links = !document ? [] : document.format === "html" ? htmlLeads(source, start.href) : leadsIn(document);
  const isOfUse = ({ leads }: Listing): boolean => leads.some(({ url }) => pageOnSite(url, start));

  const index = await searchIndex(visit, first, question, links);
  if (isOfUse(index)) return { ...index, leads: index.leads.concat(links), isFullText: true };
  const edition = onePageEdition(links, start);
  const whole = edition && await visit.page(edition.href);
  if (whole && !(whole instanceof Failure)) return { leads: [], whole };
  if (/\/llms\.txt$/.test(start.pathname) && links.length > 0) return { leads: links, lists: [start] };
  if (/<(urlset|sitemapindex)\b/.test(source.slice(0, 1000))) {
    return { leads: await sitemapLeads(visit, [], question, source), lists: [start] };
  }

  // Each guess at a file costs a request, so it is made only where the site's links promise little.
  const namesMany = (leads: Lead[]): boolean =>
    new Set(leads.map(({ url }) => pageOnSite(url, start)?.pathname)).size >= WELL_LINKED;
  const isWellLinked = namesMany(links);
  const isCatalogue = namesMany(links.filter(({ text }) => wordsOf(text).length >= DESCRIPTION_WORDS));
  const needsLlms = source.includes("llms.txt") || !(isCatalogue || hasKeywordIndex(links, start));
  const folder = new URL(start.pathname.replace(/\/([^/.]+)$/, "/$1/"), start);
  const llmsFiles = needsLlms ? [folder, ...isWellLinked ? [] : [start.origin]] : [];
  for (const url of new Set(llmsFiles.map((base) => new URL("llms.txt", base).href))) {
    const leads = await llmsLeads(visit, url);
    if (isOfUse({ leads })) return { leads: leads.concat(links) };
  }
  const { leads, lists } = await readLists(visit, links, start);
  const guess = isWellLinked ? [] : [new URL("sitemap.xml", folder).href];
  const mapped = await sitemapLeads(visit, visit.sitemaps.length > 0 ? visit.sitemaps : guess, question);
  return { leads: leads.concat(mapped), lists };
}

/** Adds the links of the site's own lists of pages. One list may lead to a better one. */
async function readLists(visit: Visit, leads: Lead[], start: URL): Promise<{ leads: Lead[]; lists: URL[] }> {
  const lists: URL[] = [];
  const isNew = (url: URL): boolean =>
    visit.allows(url) && !lists.some((read) => sitePageKey(read) === sitePageKey(url));
  while (lists.length < MOST_LIST_PAGES) {
    const url = listPages(leads, start).find(isNew);
    if (!url) break;
    lists.push(url);
    const file = await visit.listing(url.href);
    if (file) leads = leads.concat(await listLeads(file));
  }
  return { leads, lists };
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
  return !file || looksLikeHtml(file.text) ? [] : listLeads(file);
}

async function listLeads({ url, text }: { url: string; text: string }): Promise<Lead[]> {
  if (looksLikeHtml(text)) return htmlLeads(text, url);
  return leadsIn(await readText(text, { contentType: "text/markdown", baseUrl: url }));
}

function looksLikeHtml(text: string): boolean {
  return /^\s*<(?!SYSTEM>)/.test(text);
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
