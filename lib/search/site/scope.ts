import { parseWebUrl } from "../hits.ts";

const NOT_A_PAGE =
  /\.(png|jpe?g|gif|svg|ico|webp|avif|css|m?js|json|map|zip|t?gz|bz2|xz|zst|7z|tar|epub|exe|dmg|deb|rpm|whl|jar|mp[34]|webm|woff2?|ttf|inv|rss|atom)$/i;
/** A step of a path that picks a language or a version. */
const EDITION = /^([a-z]{2}([-_][a-z]{2,4})?|v?\d+(\.(\d+|x))*|latest|stable|current|dev(el)?|next|main|master)$/i;

/** One site is one host and port, with or without `www.`, over http or https. */
export function onSameSite(a: URL, b: URL): boolean {
  return a.host.replace(/^www\./, "") === b.host.replace(/^www\./, "");
}

/** The same for the addresses of one page: without its fragment, `index.html` and the final slash. */
export function sitePageKey(url: URL): string {
  return url.pathname.replace(/\/(index\.html?)?$/, "") + url.search;
}

/** The address of a page on the site of `start`, without its fragment; undefined for anything else. */
export function pageOnSite(written: string, start: URL): URL | undefined {
  const url = parseWebUrl(written);
  if (!url || !onSameSite(url, start) || NOT_A_PAGE.test(url.pathname)) return undefined;
  return new URL(start.href.match(/^[^/]*\/\/[^/]*/)![0] + url.pathname + url.search);
}

/**
 * Which of a site's pages belong to the part that the user named: those in the deepest folder of `typed` that has
 * any of `known`, and in the language and version of `start`, where `typed` led.
 */
export function scopeOf(typed: URL, start: URL, known: URL[]): (url: URL) => boolean {
  const named = sitePageKey(start).startsWith(sitePageKey(typed)) ? typed : start;
  const others = known.filter((url) => sitePageKey(url) !== sitePageKey(start));
  let folder = named.pathname.replace(/\/?$/, "/");
  while (folder !== "/" && !others.some(({ pathname }) => pathname.startsWith(folder))) {
    folder = folder.replace(/[^/]*\/$/, "");
  }
  const own = start.pathname.split("/").slice(0, -1);
  const isOtherEdition = (steps: string[]): boolean =>
    own.some((step, at) => steps[at] !== step && EDITION.test(step) && EDITION.test(steps[at] ?? ""));
  return ({ pathname }) => pathname.startsWith(folder) && !isOtherEdition(pathname.split("/").slice(0, -1));
}
