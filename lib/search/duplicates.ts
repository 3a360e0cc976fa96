import { wordsOf } from "../text/terms.ts";
import type { Hit } from "./hits.ts";

const TRACKING = /^(utm_.*|fbclid|gclid|ref)$/i;
const SHORTEST_TITLE = 15;
/** With fewer words, as in "Configuration reference", a title means little without its site's name. */
const FEWEST_TITLE_WORDS = 3;
const SITE_SUFFIX = / [-|–—·] (?!.* [-|–—·] ).{1,40}$/;
const SHORTEST_COMPARED_TEXT = 120;

/** The same for two URLs of one page. */
export function pageKey(href: string): string {
  const { host, pathname, searchParams } = new URL(href);
  const query = new URLSearchParams([...searchParams].filter(([name]) => !TRACKING.test(name)));
  return `${host.replace(/^(www|m|amp)\./, "")}${pathname.replace(/\/$/, "")}?${query}`;
}

/** Whether two results have one title, apart from case, punctuation and the names of their sites. */
export function sameTitle(a: TitleForms, b: TitleForms): boolean {
  if (a.whole === b.whole) return a.whole.length >= SHORTEST_TITLE;
  // Within one site, what follows the dash may be what tells its pages apart.
  return a.host !== b.host && a.bare === b.bare && a.bare.length >= SHORTEST_TITLE &&
    a.bare.split(" ").length >= FEWEST_TITLE_WORDS;
}

export interface TitleForms {
  host: string;
  whole: string;
  /** Without the site's name. */
  bare: string;
}

export function titleForms({ title, url }: Hit): TitleForms {
  const { host } = new URL(url);
  const plain = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{M}\p{N}+#]+/gu, " ").trim();
  // The host stands in for a missing title, and is no evidence.
  if (title === host) return { host, whole: "", bare: "" };
  return { host, whole: plain(title), bare: plain(title.replace(SITE_SUFFIX, "")) };
}

/** Gives `kept` the engines and the URL of its copy. */
export function absorb(kept: Hit, copy: Hit): void {
  kept.engines = [...new Set([...kept.engines, ...copy.engines])];
  const otherUrl = pageKey(copy.url) === pageKey(kept.url) ? [] : [copy.url];
  kept.duplicates = [...new Set([...kept.duplicates, ...otherUrl, ...copy.duplicates])];
}

export interface SimilarPair {
  /** Indexes of the two hits, the earlier first. */
  pair: [number, number];
  /** The Jaccard similarity of their word 3-grams. */
  similarity: number;
}

/** The pairs of results whose snippets are at least `least` alike. */
export function similarPairs(hits: Hit[], least: number): SimilarPair[] {
  const holders = new Map<string, number[]>();
  const sizes: number[] = [];
  return hits.flatMap(({ snippet }, later) => {
    const grams = snippet.length < SHORTEST_COMPARED_TEXT ? new Set<string>() : trigrams(snippet);
    sizes.push(grams.size);
    const shared = new Map<number, number>();
    for (const gram of grams) {
      if (!holders.has(gram)) holders.set(gram, []);
      for (const earlier of holders.get(gram)!) shared.set(earlier, (shared.get(earlier) ?? 0) + 1);
      holders.get(gram)!.push(later);
    }
    return [...shared].map(([earlier, count]): SimilarPair => (
      { pair: [earlier, later], similarity: count / (sizes[earlier] + grams.size - count) }
    )).filter(({ similarity }) => similarity >= least);
  });
}

function trigrams(text: string): Set<string> {
  const words = wordsOf(text.toLowerCase());
  return new Set(words.slice(2).map((word, at) => `${words[at]} ${words[at + 1]} ${word}`));
}
