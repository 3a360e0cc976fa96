import { stemmer } from "stemmer";
import { isStopWord, wordsOf } from "../../text/terms.ts";
import { type JsonObject, jsonObjectIn, listOf, objectOf, stringOf } from "../json_values.ts";
import type { Listing, Mention } from "./mentions.ts";
import { wordScores } from "./word_scores.ts";

/** A word in a heading counts as this many in the text. */
const TITLE_WEIGHT = 3;
/** A long page is likelier to hold any answer, so length counts against it less than is usual in BM25. */
const LENGTH_SHARE = 0.2;

/** Where a page that Sphinx built says that its search index is. */
export function sphinxIndexPath(html: string): string | undefined {
  const root = html.match(/["']([^"'\s<>]{0,300})_static\/(?:documentation_options|doctools)\.js/)?.[1] ??
    html.match(/data-content_root=["']([^"']{0,300})["']/)?.[1];
  return root === undefined ? undefined : `${root}searchindex.js`;
}

/** Reads `searchindex.js`. Pages end in `.html`, unless the site's own `links` show that they are folders. */
export function readSphinxIndex(script: string, indexUrl: string, question: string, links: Mention[]): Listing {
  const literal = script.slice(script.indexOf("(") + 1, script.lastIndexOf(")"));
  // Before version 5, Sphinx left the names unquoted.
  const index = jsonObjectIn(literal) ??
    jsonObjectIn(
      literal.replace(/"(?:[^"\\]|\\.)*"|([\w$]+)(:)?/g, (all, name, colon) => colon ? `"${name}":` : all),
    ) ??
    {};
  const urls = pageUrls(listOf(index.docnames).map(stringOf), new URL(".", indexUrl).href, links);
  const titles = listOf(index.titles).map((title) => stringOf(title).replace(/<[^<>]*>/g, ""));
  const mentions = urls.map((url, page): Mention => ({ url, text: titles[page] ?? "" }));
  const add = (page: unknown, text: string): void => {
    if (typeof page === "number" && urls[page]) mentions.push({ url: urls[page], text });
  };

  const words = contentWords(question);
  for (const [title, places] of Object.entries(objectOf(index.alltitles))) {
    for (const [page] of listOf(places).map(listOf)) add(page, title);
  }
  // Objects are many, and of use only when the question names one.
  for (const [prefix, objects] of Object.entries(objectOf(index.objects))) {
    const named = Array.isArray(objects)
      ? objects.map(listOf).map((object) => [object[4], object[0]])
      : Object.entries(objectOf(objects)).map(([name, object]) => [name, listOf(object)[0]]);
    for (const [name, page] of named) if (words.includes(stringOf(name).toLowerCase())) add(page, `${prefix}.${name}`);
  }
  const counts = new Float64Array(urls.length);
  for (const entry of Object.values(objectOf(index.terms))) for (const page of pagesIn(entry)) counts[page]++;
  const lengths = new Map(urls.map((url, page) => [url, counts[page]]));
  return { mentions, lengths, wordScores: (text) => scoresFrom(index, contentWords(text), urls, lengths) };
}

function contentWords(text: string): string[] {
  return wordsOf(text.toLowerCase()).filter((word) => !isStopWord(word));
}

function pageUrls(names: string[], root: string, links: Mention[]): string[] {
  const linked = new Set(links.map(({ url }) => url.split("#")[0]));
  const [asFiles, asFolders] = [
    names.map((name) => `${root}${name}.html`),
    names.map((name) => root + `${name}/`.replace(/(^|\/)index\/$/, "$1")),
  ];
  // An index page is linked as a folder in both layouts.
  const seen = (urls: string[]) => urls.filter((url, at) => !/(^|\/)index$/.test(names[at]) && linked.has(url)).length;
  return seen(asFolders) > seen(asFiles) ? asFolders : asFiles;
}

/** The index says only which pages have a word, not how often. */
function scoresFrom(
  index: JsonObject,
  words: string[],
  urls: string[],
  lengths: Map<string, number>,
): Map<string, number> {
  const [terms, titleTerms] = [index.terms, index.titleterms].map(objectOf);
  const countsOf = (word: string, list: JsonObject, count: number): [string, number][] =>
    [list[word], list[stemmer(word)]].flatMap(pagesIn).filter((page) => urls[page]).map((page) => [urls[page], count]);
  return wordScores(
    [...new Set(words)].map((word) =>
      new Map([...countsOf(word, terms, 1), ...countsOf(word, titleTerms, TITLE_WEIGHT)])
    ),
    lengths,
    LENGTH_SHARE,
  );
}

function pagesIn(entry: unknown): number[] {
  return [entry].flat().filter((page): page is number => typeof page === "number");
}
