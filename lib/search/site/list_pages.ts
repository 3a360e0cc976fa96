import type { Mention } from "./mentions.ts";
import { pageOnSite, sitePageKey } from "./scope.ts";

/** How a site words the links to its own lists of pages, the most telling kind first. */
const KEYWORD_INDEX = /^((\w+ )?(general|keyword|subject|alphabetical|full|a-z|permuted)( \w+)? )?index$/i;
const LISTS = [
  KEYWORD_INDEX,
  /^(site ?map|(complete |full )?table of contents|contents|all (pages|articles|topics))$/i,
  /^(directives|(quick|command|api) reference|documentation|docs)$/i,
];
const ONE_PAGE_EDITION = /^((view|read|all|html) )?((on|in|as) )?(a )?(single|one)[ -]page( (version|view|html))?$/i;

/** The pages that list other pages, best first. */
export function listPages(links: Mention[], start: URL): URL[] {
  return linkedAs(LISTS, links, start);
}

export function hasKeywordIndex(links: Mention[], start: URL): boolean {
  return linkedAs([KEYWORD_INDEX], links, start).length > 0;
}

/** The whole manual on one page, if the site offers that. */
export function onePageEdition(links: Mention[], start: URL): URL | undefined {
  return linkedAs([ONE_PAGE_EDITION], links, start)[0];
}

function linkedAs(wordings: RegExp[], links: Mention[], start: URL): URL[] {
  return wordings.flatMap((wording) => links.filter(({ text }) => wording.test(text.trim())))
    .flatMap(({ url }) => pageOnSite(url, start) ?? []).filter((url) => sitePageKey(url) !== sitePageKey(start));
}
