import pLimit from "p-limit";
import { measure } from "../support/measure.ts";
import { holdsAnswer, type PageCase } from "../support/page_set.ts";
import { mean, printTable, share } from "../support/statistics.ts";
import type { Product, SavedPage, Web } from "./web.ts";

export const MAX_OUTPUT = 20_000;
const WEBCTL_PAGE_CHARS = 50_000;

export function guessesFor({ expect = "" }: PageCase): string[] {
  return [`--expect=${expect}`];
}

/** Prints how often the output holds the answer within the budget, beside webctl's rule. */
export async function reportScraping({ command, env }: Product, web: Web, cases: PageCase[]): Promise<void> {
  const outputs = new Map([["webctl's rule", cases.map((item) => byWebctlsRule(web.resultsFor(item)))]]);
  for (const flags of [["--scrape", "--expect"], ["--scrape"], ["--scrape", "--filter-chunks"]]) {
    const flagsFor = (item: PageCase): string[] =>
      flags.flatMap((flag) => flag === "--expect" ? guessesFor(item) : flag);
    const runs = await pLimit(2).map(
      cases,
      (item) =>
        measure([...command, "search", ...flagsFor(item), "--allow-private", "--", item.question], {
          ...env,
          SEARXNG_URL: web.searchUrl,
        }),
    );
    outputs.set(flags.join(" "), runs.map(({ stdout }) => stdout));
  }
  const misses: string[] = [];
  const rows = [...outputs].map(([name, texts], row) => {
    const found = texts.map((text, at) => text.length <= MAX_OUTPUT && holdsAnswer(text, cases[at]));
    if (row > 0) misses.push(`Missed by ${name}: ${cases.filter((_, at) => !found[at]).map(({ id }) => id).join(" ")}`);
    const lengths = texts.map((text) => text.length);
    return [name, share(found), Math.round(mean(lengths)), Math.max(...lengths)];
  });
  printTable(["three results", "answers found", "mean characters", "most"], rows);
  console.log(`${misses.join("\n")}\n`);
}

/** Each page is cut at 50,000 characters, and they fill the budget in result order. The text is from our own reader. */
function byWebctlsRule(results: SavedPage[]): string {
  const headers = results.map(({ title, url, content }) => `${title}\n${url}\n${content}\n`);
  return [...headers, ...results.map(({ text }) => text.slice(0, WEBCTL_PAGE_CHARS))].join("\n").slice(0, MAX_OUTPUT);
}
