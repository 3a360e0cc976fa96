import { Failure } from "../../io/failure.ts";
import { readText } from "../../formats/read.ts";
import { termsOf, wordsOf } from "../../text/terms.ts";
import type { PageContent } from "../scrape/result_page.ts";
import { htmlMentions } from "./html_mentions.ts";
import { type Listing, type Mention, mentionsIn } from "./mentions.ts";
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
/** A mention of this many words says what its page is about. */
const DESCRIPTION_WORDS = 6;

/** What a site says about its pages before they are read. */
export interface Survey extends Listing {
  /** Lists that were read, and are no results. */
  lists?: URL[];
  /** The whole manual on one page, which leaves nothing else to read. */
  whole?: PageContent;
}

/** The first that the site has of: a search index, a one-page edition, llms.txt, its lists of pages and sitemap. */
export async function surveySite(visit: Visit, first: StartPage, question: string): Promise<Survey> {
  const { start, startPage, source } = first;
  const document = startPage instanceof Failure ? undefined : startPage.document;
  const links = !document ? [] : document.format === "html" ? htmlMentions(source, start.href) : mentionsIn(document);
  const isOfUse = ({ mentions }: Listing): boolean => mentions.some(({ url }) => pageOnSite(url, start));

  const index = await searchIndex(visit, first, question, links);
  if (isOfUse(index)) return { ...index, mentions: index.mentions.concat(links), isFullText: true };
  const edition = onePageEdition(links, start);
  const whole = edition && await visit.page(edition.href);
  if (whole && !(whole instanceof Failure)) return { mentions: [], whole };
  if (/\/llms\.txt$/.test(start.pathname) && links.length > 0) return { mentions: links, lists: [start] };
  if (/<(urlset|sitemapindex)\b/.test(source.slice(0, 1000))) {
    return { mentions: await sitemapMentions(visit, [], question, source), lists: [start] };
  }

  // Each guess at a file costs a request, so it is made only where the site's links promise little.
  const namesMany = (mentions: Mention[]): boolean =>
    new Set(mentions.map(({ url }) => pageOnSite(url, start)?.pathname)).size >= WELL_LINKED;
  const isWellLinked = namesMany(links);
  const isCatalogue = namesMany(links.filter(({ text }) => wordsOf(text).length >= DESCRIPTION_WORDS));
  const needsLlms = source.includes("llms.txt") || !(isCatalogue || hasKeywordIndex(links, start));
  const folder = new URL(start.pathname.replace(/\/([^/.]+)$/, "/$1/"), start);
  const llmsFiles = needsLlms ? [folder, ...isWellLinked ? [] : [start.origin]] : [];
  for (const url of new Set(llmsFiles.map((base) => new URL("llms.txt", base).href))) {
    const mentions = await llmsMentions(visit, url);
    if (isOfUse({ mentions })) return { mentions: mentions.concat(links) };
  }
  const { mentions, lists } = await readLists(visit, links, start);
  const guess = isWellLinked ? [] : [new URL("sitemap.xml", folder).href];
  const mapped = await sitemapMentions(visit, visit.sitemaps.length > 0 ? visit.sitemaps : guess, question);
  return { mentions: mentions.concat(mapped), lists };
}

/** Adds the links of the site's own lists of pages. One list may lead to a better one. */
async function readLists(
  visit: Visit,
  mentions: Mention[],
  start: URL,
): Promise<{ mentions: Mention[]; lists: URL[] }> {
  const lists: URL[] = [];
  const isNew = (url: URL): boolean =>
    visit.allows(url) && !lists.some((read) => sitePageKey(read) === sitePageKey(url));
  while (lists.length < MOST_LIST_PAGES) {
    const url = listPages(mentions, start).find(isNew);
    if (!url) break;
    lists.push(url);
    const file = await visit.listing(url.href);
    if (file) mentions = mentions.concat(await listMentions(file));
  }
  return { mentions, lists };
}

async function searchIndex(
  visit: Visit,
  { start, source }: StartPage,
  question: string,
  links: Mention[],
): Promise<Listing> {
  const sphinx = sphinxIndexPath(source);
  const path = sphinx ?? mkdocsIndexPath(source);
  const file = path === undefined ? undefined : await visit.listing(path, start);
  if (!file) return { mentions: [] };
  return sphinx ? readSphinxIndex(file.text, file.url, question, links) : readMkdocsIndex(file.text, file.url);
}

async function llmsMentions(visit: Visit, url: string): Promise<Mention[]> {
  const file = await visit.listing(url);
  // Some servers answer every path with their home page.
  return !file || looksLikeHtml(file.text) ? [] : listMentions(file);
}

async function listMentions({ url, text }: { url: string; text: string }): Promise<Mention[]> {
  if (looksLikeHtml(text)) return htmlMentions(text, url);
  return mentionsIn(await readText(text, { contentType: "text/markdown", baseUrl: url }));
}

function looksLikeHtml(text: string): boolean {
  return /^\s*<(?!SYSTEM>)/.test(text);
}

/** Of several sitemaps, those whose addresses share words with the question or the site's path come first. */
async function sitemapMentions(visit: Visit, sitemaps: string[], question: string, firstText = ""): Promise<Mention[]> {
  const wanted = new Set(termsOf(`${question} ${visit.site.pathname} docs`));
  const promise = (url: string): number => termsOf(url).filter((term) => wanted.has(term)).length;
  let mentions: Mention[] = [];
  for (let [read, text] = [0, firstText];; read++) {
    const found = await readSitemap(text);
    mentions = mentions.concat(found.pages.map((url) => ({ url, text: "" })));
    sitemaps = found.sitemaps.concat(sitemaps).map((url) => ({ url, promise: promise(url) }))
      .sort((a, b) => b.promise - a.promise).map(({ url }) => url);
    if (read === MOST_SITEMAPS || sitemaps.length === 0) return mentions;
    text = (await visit.listing(sitemaps.shift()!))?.text ?? "";
  }
}
