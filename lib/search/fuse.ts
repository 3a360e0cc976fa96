import { absorb, pageKey, sameTitle, type TitleForms, titleForms } from "./duplicates.ts";
import type { Hit } from "./hits.ts";

const RANK_OFFSET = 60;

/** Merges providers' lists by reciprocal rank, and drops exact duplicates: the same URL or the same title. */
export function fuse(lists: Hit[][]): Hit[] {
  const pages = new Map<string, { hit: Hit; weight: number }>();
  for (const list of lists) {
    list.forEach((hit, at) => {
      const key = pageKey(hit.url);
      const known = pages.get(key);
      const weight = 1 / (RANK_OFFSET + at + 1);
      if (!known) return pages.set(key, { hit: { ...hit }, weight });
      // A provider that lists a page twice has one vote.
      if (!known.hit.engines.includes(hit.engines[0])) known.weight += weight;
      absorb(known.hit, hit);
      known.hit.snippet ||= hit.snippet;
      if (hit.excerpt.length > known.hit.excerpt.length) known.hit.excerpt = hit.excerpt;
    });
  }
  const fused = [...pages.values()].sort((a, b) => b.weight - a.weight || b.hit.engines.length - a.hit.engines.length);
  return withDistinctTitles(fused.map(({ hit }) => hit));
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
