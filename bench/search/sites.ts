import pLimit from "p-limit";
import { measure } from "../support/measure.ts";
import { holdsAnswer, type PageCase } from "../support/page_set.ts";
import { mean, printTable, share } from "../support/statistics.ts";
import { guessesFor, MAX_OUTPUT } from "./scraping.ts";
import { serveFolder } from "./serve_folder.ts";
import type { Product } from "./web.ts";

/** The folders of python3-doc, postgresql-doc and git-doc, by the first word of their saved pages' names. */
export const DEBIAN_SITES: Record<string, string> = {
  python: "/usr/share/doc/python3.11/html",
  postgres: "/usr/share/doc/postgresql-doc-15/html",
  git: "/usr/share/doc/git-doc",
};

export function siteOf({ page }: PageCase): string {
  return page.split("-")[0];
}

/** Prints how often `--site`, given only a site's root, finds the answer, and the requests that its server saw. */
export async function reportSites(
  { command, env }: Product,
  sites: Record<string, string>,
  cases: PageCase[],
): Promise<void> {
  for (const isGuessed of [true, false]) {
    const runs = await pLimit(2).map(cases, async (item) => {
      const name = siteOf(item);
      await using site = serveFolder(sites[name]);
      const flags = ["--site", `${site.url}/`, ...isGuessed ? guessesFor(item) : []];
      const { stdout } = await measure([...command, "search", ...flags, "--", item.question], env);
      const found = stdout.length <= MAX_OUTPUT && holdsAnswer(stdout, item);
      return { name, id: item.id, found, requests: site.requests.length, chars: stdout.length };
    });
    printTable(
      [isGuessed ? "--site --expect" : "--site", "answers found", "most requests", "mean characters"],
      [...Map.groupBy(runs, ({ name }) => name), ["all", runs] as const].map(([name, own]) => [
        name,
        share(own.map(({ found }) => found)),
        Math.max(...own.map(({ requests }) => requests)),
        Math.round(mean(own.map(({ chars }) => chars))),
      ]),
    );
    console.log(`Missed: ${runs.filter(({ found }) => !found).map(({ id }) => id).join(" ")}\n`);
  }
}
