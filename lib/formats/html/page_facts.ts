import type { Document, Link } from "../document.ts";
import { linkTarget } from "../link.ts";
import { collapse, type Element } from "./parse/element.ts";
import { Hint } from "./survey/hints.ts";
import type { Survey } from "./survey/survey.ts";
import { Style } from "./style/style.ts";
import { refreshAddress } from "../refresh.ts";

const APPLICATION_ROOTS = [
  "root",
  "app",
  "__next",
  "__nuxt",
  "___gatsby",
  "svelte",
  "swagger-ui",
  "redoc",
  "react-root",
];
/** A path, after a site or not, that parsing would leave as it is. Most links are such. */
const PLAIN_LINK =
  /^(?:(?:https?:\/\/(?:(?!xn--)[a-z\d-]+\.)+[a-z]+)?\/|(?=[\w-]))(?:[\w-][\w.-]*(?:\/|(?=#|$)))*(?:#[\w.-]+)?$/;

/** Resolves addresses against `<base>` and the page's own, each once. */
export function resolverFor(
  survey: Survey,
  pageUrl: string | undefined,
): (href: string | undefined) => string | undefined {
  const declared = survey.all("base").find((base) => base.has("href"))?.get("href");
  const based = declared && linkTarget(declared, pageUrl);
  const base = based && URL.canParse(based) ? based : pageUrl;
  const origin = /^https?:\/\/[a-z\d.-]+(?=\/|$)/.exec(base ?? "")?.[0];
  const folder = origin && linkTarget("./", base);
  const known = new Map<string, string | undefined>();
  return (href = "") => {
    if (origin && folder && PLAIN_LINK.test(href)) {
      return href[0] === "/" ? origin + href : href.includes(":") ? href : folder + href;
    }
    if (!known.has(href)) known.set(href, linkTarget(href, base));
    return known.get(href);
  };
}

/** What a page says about itself, apart from its content. Needs a measured tree. */
export function pageFacts(
  survey: Survey,
  resolve: (href: string | undefined) => string | undefined,
): Partial<Document> {
  const meta = (name: string) =>
    survey.all("meta").filter((tag) => (tag.get("http-equiv") ?? tag.get("property"))?.toLowerCase() === name);
  const markdown = survey.all("link").find((link) =>
    /\balternate\b/i.test(link.get("rel") ?? "") && /^text\/(?:x-)?markdown/i.test(link.get("type") ?? "")
  );
  const { scripted } = survey;
  const facts = {
    title: collapse(survey.all("title")[0]?.rawText ?? meta("og:title")[0]?.get("content") ?? ""),
    language: (survey.root.get("lang") ?? survey.root.get("xml:lang") ?? meta("content-language")[0]?.get("content"))
      ?.trim(),
    refresh: resolve(refreshTarget(meta("refresh"))),
    markdownUrl: resolve(markdown?.get("href")),
    scripted,
    hollow: scripted && isHollow(survey),
  };
  return { ...Object.fromEntries(Object.entries(facts).filter(([, value]) => value)), links: linksOf(survey, resolve) };
}

/** A refresh in `noscript` sends readers without scripts to an apology. */
function refreshTarget(tags: Element[]): string | undefined {
  const content = tags.find((tag) => !tag.closest(({ tag }) => tag === "noscript"))?.get("content") ?? "";
  return refreshAddress(content);
}

function isHollow(survey: Survey): boolean {
  const isEmpty = (element: Element | undefined) => element?.size === 0 && !element.find(({ tag }) => tag === "img");
  return APPLICATION_ROOTS.some((id) => isEmpty(survey.ids.get(id))) ||
    survey.root.elements.some((child) => /^(?:app-root|redoc|rapi-doc)$/.test(child.tag) && child.size < 20) ||
    survey.all("table").some(awaitsRows);
}

/** A table with a header and no data, or one with nothing but an id for a script to find it by. */
function awaitsRows(table: Element): boolean {
  if (table.closest((at) => at.tag === "template" || at.looks(Style.Hidden) || at.is(Hint.Navigation))) return false;
  if (table.size === 0) return table.id !== "" && !table.find(({ tag }) => tag === "td");
  const cells = table.size < 1000 ? table.findAll(({ tag }) => tag === "td" || tag === "th") : [];
  const header = cells.filter(({ tag }) => tag === "th");
  return header.length > 1 && header.every(({ parent }) => parent === header[0].parent) &&
    cells.every((cell) => cell.tag === "th" || /^\s*(?:loading\b.*)?$/is.test(cell.rawText));
}

function linksOf(survey: Survey, resolve: (href: string | undefined) => string | undefined): Link[] {
  const links = new Map<string, Link>();
  for (const element of [...survey.all("a"), ...survey.all("frame"), ...survey.all("iframe")]) {
    const url = resolve(element.get(element.tag === "a" ? "href" : "src"));
    if (!url?.startsWith("http") || !/^https?:/.test(url) || links.get(url)?.text) continue;
    const text = element.tag === "a" && element.size < 1000 ? collapse(element.rawText) : "";
    links.set(url, {
      text: (text || element.get("aria-label") || element.get("title") || "").slice(0, 200).toWellFormed(),
      url,
    });
  }
  return [...links.values()];
}
