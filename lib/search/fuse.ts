import { fuseRanks } from "../rank/fusion.ts";
import { absorb, pageKey, sameTitle, type TitleForms, titleForms } from "./duplicates.ts";
import type { Hit } from "./hits.ts";

/** The usual constant of 60, for places that count from 0. */
const RANK_OFFSET = 61;

/** Merges providers' lists by reciprocal rank, and drops exact duplicates: the same URL or the same title. */
export function fuse(lists: Hit[][]): Hit[] {
  const pages = new Map<string, Hit>();
  const merged = (hit: Hit): Hit => {
    const known = pages.get(pageKey(hit.url)) ?? { ...hit };
    pages.set(pageKey(hit.url), known);
    absorb(known, hit);
    if (!known.snippet) [known.snippet, known.forJev] = [hit.snippet, { ...known.forJev, snippet: hit.forJev.snippet }];
    if (hit.excerpt.length > known.excerpt.length) known.excerpt = hit.excerpt;
    return known;
  };
  const scores = fuseRanks(lists.map((list) => ({ items: list.map(merged) })), RANK_OFFSET);
  const fused = [...scores].sort(([a, first], [b, second]) => second - first || b.engines.length - a.engines.length);
  return withDistinctTitles(fused.map(([hit]) => hit));
}

function withDistinctTitles(hits: Hit[]): Hit[] {
  const kept: { hit: Hit; title: TitleForms }[] = [];
  for (const hit of hits) {
    const title = titleForms(hit);
    const first = kept.find((other) => sameTitle(other.title, title));
    if (first) absorb(first.hit, hit);
    else kept.push({ hit, title });
  }
  return kept.map(({ hit }) => hit);
}
