import type { PageResult } from "../../mod.ts";
import { measure, scratchFolder } from "../support/measure.ts";
import { holdsAnswer, type PageCase } from "../support/page_set.ts";
import { mean, printTable, share } from "../support/statistics.ts";

/** Prints how many answers are found with no key. */
export async function reportQuality(executable: string, site: string, cases: PageCase[], judge: string): Promise<void> {
  const env = { HOME: scratchFolder() };
  const read = async ({ page }: PageCase, ...args: string[]): Promise<PageResult> =>
    JSON.parse((await measure([executable, `${site}/${page}`, "--json", ...args], env)).stdout);

  const wholePages = new Map<string, string>();
  const outcomes = [];
  for (const item of cases) {
    if (!wholePages.has(item.page)) {
      wholePages.set(item.page, (await read(item, "--section", "..", "--max-tokens", "0")).text);
    }
    // Without the cache, no question gains from the vectors of an earlier one.
    const result = await read(item, item.question, "--judge", judge, "--no-cache");
    let seen = result.text;
    const found = holdsAnswer(seen, item);
    for (const { anchor } of found ? [] : result.more) seen += (await read(item, "--section", `#${anchor}`)).text;
    const present = holdsAnswer(wholePages.get(item.page)!, item);
    outcomes.push({ ...item, present, found, foundWithMore: holdsAnswer(seen, item), tokens: result.out_tokens });
  }
  const kinds = [["all", outcomes] as const, ...Map.groupBy(outcomes, ({ kind }) => kind)];
  printTable(
    ["questions", "answer in some block", `found by ${judge}`, "counting `# more:`", "mean tokens"],
    kinds.map(([kind, rows]) => [
      kind,
      share(rows.map((row) => row.present)),
      share(rows.map((row) => row.found)),
      share(rows.map((row) => row.foundWithMore)),
      Math.round(mean(rows.map((row) => row.tokens))),
    ]),
  );
}
