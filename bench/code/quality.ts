import { searchCode } from "../../grep/search_code.ts";
import { startJevStandIn } from "../../tests/support/jev_stand_in.ts";
import { median, printTable } from "../support/statistics.ts";
import { type Case, eachCase } from "./cases.ts";
import type { Checkouts } from "./check_out.ts";
import { COLUMNS, figures, type Outcome } from "./metrics.ts";

/** What `searchCode` returns with its defaults and no key. */
export async function reportQuality(cases: Case[], checkouts: Checkouts): Promise<void> {
  const outcomes = await eachCase(cases, checkouts, async (one, root): Promise<Outcome> => {
    const { files, declarations } = await searchCode(one.question, { root, judge: "local" });
    return { case: one, files: files.map(({ path }) => path), declarations };
  });
  const byRepository = [...Map.groupBy(outcomes, (outcome) => outcome.case.repo)].sort(([a], [b]) =>
    a.localeCompare(b)
  );
  printTable(["repository", ...COLUMNS], [
    ...byRepository.map(([repo, own]) => [repo, ...figures(own)]),
    ["all", ...figures(outcomes)],
  ]);
}

const EVERY = 12;

/** The tokens that a stand-in for Jev bills for a search, on a sample of the cases. */
export async function reportTokens(cases: Case[], checkouts: Checkouts): Promise<void> {
  await using jev = startJevStandIn();
  for (const [name, value] of Object.entries(jev.env)) Deno.env.set(name, value);
  const sample = cases.filter(({ set }) => set !== "questions").filter((_, at) => at % EVERY === 0);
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
