import { searchCode } from "../../grep/search_code.ts";
import { startJevStandIn } from "../../tests/support/jev_stand_in.ts";
import { median, printTable } from "../support/statistics.ts";
import { type Case, eachCase } from "./cases.ts";
import type { Checkouts } from "./check_out.ts";
import { COLUMNS, figures, type Outcome } from "./metrics.ts";

/** How `searchCode` ranks with no key: ten files, and only those that the default packet has room for. */
export async function reportQuality(cases: Case[], checkouts: Checkouts): Promise<void> {
  const both = await eachCase(cases.filter(({ everyday }) => !everyday), checkouts, async (one, root) => {
    const outcomes: Outcome[] = [];
    for (const limit of [10, undefined]) {
      const { files, declarations } = await searchCode(one.question, { root, judge: "local", limit });
      outcomes.push({ case: one, files: files.map(({ path }) => path), declarations });
    }
    return outcomes;
  });
  const outcomes = both.map(([ten]) => ten);
  const byRepository = [...Map.groupBy(outcomes, (outcome) => outcome.case.repo)].sort(([a], [b]) =>
    a.localeCompare(b)
  );
  printTable(["repository, with `--limit 10`", ...COLUMNS], [
    ...byRepository.map(([repo, own]) => [repo, ...figures(own)]),
    ["all", ...figures(outcomes)],
    ["all, with no `--limit`", ...figures(both.map(([, usual]) => usual))],
  ]);
}

const EVERY = 12;

/** The tokens that a stand-in for Jev bills for a search, on a sample of the cases. */
export async function reportTokens(cases: Case[], checkouts: Checkouts): Promise<void> {
  await using jev = startJevStandIn();
  for (const [name, value] of Object.entries(jev.env)) Deno.env.set(name, value);
  const sample = cases.filter(({ set }) => set === "whole" || set === "issues").filter((_, at) => at % EVERY === 0);
  const answers = { "by word overlap": undefined, "always no": () => 0, "always yes": () => 1 };
  const bills = await eachCase(sample, checkouts, async ({ question }, root) => {
    const bill: number[] = [];
    for (const [at, answer] of Object.values(answers).entries()) {
      // Answers are cached by request, so each way of answering is asked in words of its own.
      jev.options.answer = answer;
      const before = jev.inputTokens();
      await searchCode(question + ".".repeat(at), { root, judge: "jev" });
      bill.push(jev.inputTokens() - before);
    }
    return bill;
  });
  printTable(
    ["the stand-in answers", "searches", "median tokens", "most tokens"],
    Object.keys(answers).map((name, at) => {
      const tokens = bills.map((bill) => bill[at]);
      return [name, tokens.length, Math.round(median(tokens)), Math.max(...tokens)];
    }),
  );
}
