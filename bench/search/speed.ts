import { measure, type Measured, withEmptyHome } from "../support/measure.ts";
import type { PageCase } from "../support/page_set.ts";
import { median, printTable } from "../support/statistics.ts";
import type { Product, Web } from "./web.ts";

/** Prints the time of a search that reads three pages over that of reading one, and the delay that a stall causes. */
export async function reportSpeed({ command, env }: Product, web: Web, cases: PageCase[]): Promise<void> {
  const cold = (args: string[], own: Record<string, string> = {}): Promise<Measured> =>
    withEmptyHome((home) => measure([...command, ...args], { ...env, ...home, ...own }));
  const search = ({ question }: PageCase, own: Record<string, string> = {}): Promise<Measured> =>
    cold(["search", "--scrape", "--filter-chunks", "--allow-private", "--", question], {
      SEARXNG_URL: web.searchUrl,
      ...own,
    });

  const pairs: [Measured, Measured][] = [];
  for (const item of cases) pairs.push([await cold([web.pageOf(item).url, item.question]), await search(item)]);
  const ratios = pairs.map(([read, searched]) => searched.seconds / read.seconds);
  printTable(["empty cache", "one page read", "search of three", "median ratio", "highest ratio", "peak memory"], [[
    `${pairs.length} questions`,
    ...[0, 1].map((side) => `${median(pairs.map((pair) => pair[side].seconds)).toFixed(3)} s`),
    ...[median(ratios), Math.max(...ratios)].map((ratio) => `${ratio.toFixed(2)}x`),
    `${Math.round(Math.max(...pairs.map(([, searched]) => searched.megabytes)))} MB`,
  ]]);

  const stalls = [
    ["page", 10, { SEARXNG_URL: `${web.searchUrl}/stalled` }],
    ["provider", 12, { JEVFETCH_BRAVE_URL: `${web.searchUrl}/silent`, BRAVE_API_KEY: "unused" }],
  ] as const;
  const rows = [];
  for (const [name, timeout, own] of stalls) {
    const { seconds, code } = await search(cases[0], own);
    rows.push([name, `${timeout} s`, `${(seconds - pairs[0][1].seconds).toFixed(2)} s`, code]);
  }
  printTable(["one stalled", "its timeout", "delay", "exit code"], rows);
}
