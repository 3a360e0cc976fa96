import { urlWords } from "../hits.ts";
import type { Judges } from "../judges.ts";
import type { Listing } from "./leads.ts";

const ENCODE_BUDGET = 1500;
/** Evidence is summed by reciprocal rank; a page's further leads each count this share of the one before. */
const [RANK_OFFSET, FURTHER_LEAD] = [8, 0.4];

/** The pages that a listing names, the likeliest to answer first. `pageOf` gives a page's one address, if it is wanted. */
export async function rankPages(
  { leads, wordScores }: Listing,
  pageOf: (url: string) => string | undefined,
  judges: Judges,
): Promise<string[]> {
  const said = new Map<string, Set<string>>();
  for (const lead of leads) {
    const page = pageOf(lead.url);
    if (page) said.set(page, (said.get(page) ?? new Set()).add(lead.text.replace(/\s+/g, " ").trim()));
  }
  const owners: string[] = [];
  const texts = [...said].flatMap(([page, phrases]) => {
    const headings = [urlWords(page).split(" ").slice(-6).join(" ")];
    return [...phrases].map((text) => ({ headings, text, group: owners.push(page) }));
  });
  if (texts.length === 0) return [];

  const evidence = new Map<string, { sum: number; share: number }>();
  const add = (page: string, place: number, weight?: number): void => {
    const { sum, share } = evidence.get(page) ?? { sum: 0, share: 1 };
    evidence.set(page, { sum: sum + (weight ?? share) / (RANK_OFFSET + place), share: share * FURTHER_LEAD });
  };
  (await judges.rank(texts, ENCODE_BUDGET)).order.forEach((at, place) => add(owners[at], place));
  [...wordScores ?? []].sort((a, b) => b[1] - a[1]).flatMap(([url]) => pageOf(url) ?? [])
    .forEach((page, place) => add(page, place, 1.5));
  return [...evidence].sort((a, b) => b[1].sum - a[1].sum).map(([page]) => page);
}
