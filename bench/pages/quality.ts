import type { PageResult } from "../../mod.ts";
import { measure, scratchFolder } from "../support/measure.ts";
import { holdsAnswer, type PageCase, readJsonLines } from "../support/page_set.ts";
import { mean, printTable, share } from "../support/statistics.ts";

/** Prints how many answers the shipped weights find with no key, and which names are reported as missing. */
export async function reportQuality(executable: string, site: string, folder: string, judge: string): Promise<void> {
  const env = { HOME: scratchFolder() };
  const read = async ({ page }: PageCase, ...args: string[]): Promise<PageResult> =>
    JSON.parse((await measure([executable, `${site}/${page}`, "--json", "--judge", judge, ...args], env)).stdout);

  const wholePages = new Map<string, string>();
  const [outcomes, absent] = [[], []] as [Outcome[], { question: string; result: PageResult }[]];
  for (const item of readJsonLines<PageCase>(`${folder}/cases.jsonl`)) {
    const result = await read(item, item.question);
    if (item.answers.length === 0) {
      absent.push({ question: item.question, result });
      continue;
    }
    if (!wholePages.has(item.page)) {
      wholePages.set(item.page, (await read(item, "--section", "..", "--max-tokens", "0")).text);
    }
    const [alone, guessed] = [result, await read(item, item.question, `--expect=${item.expect ?? ""}`)]
      .map(({ text, out_tokens }) => ({ found: holdsAnswer(text, item), tokens: out_tokens }));
    const present = holdsAnswer(wholePages.get(item.page)!, item);
    outcomes.push({ kind: item.kind, present, alone, guessed, alarmed: result.missing.length > 0 });
  }
  printTable(
    [
      "questions",
      "answer in some block",
      `found by ${judge}`,
      "tokens",
      "with --expect",
      "tokens",
      "a name is missing",
    ],
    [["all", outcomes] as const, ...Map.groupBy(outcomes, ({ kind }) => kind)].map(([kind, rows]) => [
      kind,
      share(rows.map((row) => row.present)),
      ...foundAndTokens(rows.map((row) => row.alone)),
      ...foundAndTokens(rows.map((row) => row.guessed)),
      share(rows.map((row) => row.alarmed)),
    ]),
  );
  printTable(
    ["a question that the page does not answer", "not on the page", "tokens"],
    absent.map(({ question, result }) => [question, result.missing.join(", "), result.out_tokens]),
  );
}

interface Run {
  found: boolean;
  tokens: number;
}

interface Outcome {
  kind: string;
  present: boolean;
  alarmed: boolean;
  alone: Run;
  guessed: Run;
}

/** Two table cells: the share found, and the mean tokens. */
export function foundAndTokens(runs: Run[]): [string, number] {
  return [share(runs.map(({ found }) => found)), Math.round(mean(runs.map(({ tokens }) => tokens)))];
}
