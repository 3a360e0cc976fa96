import { measure, type Measured, withEmptyHome } from "../support/measure.ts";
import { printTable } from "../support/statistics.ts";
import { type Contest, timeRow } from "./speed.ts";

/** Prints keyless times beside those of an earlier build, which gets no guesses: each page's first question, then its second. */
export async function reportBaseline(
  { executable, site, cases }: Omit<Contest, "python">,
  baseline: string,
): Promise<void> {
  const pages: Measured[][][] = [];
  for (const [page, [first, second = first]] of Map.groupBy(cases, (item) => item.page)) {
    const sides = [];
    for (const [command, guesses] of [[baseline, false], [executable, true], [executable, false]] as const) {
      sides.push(
        await withEmptyHome(async (home) => {
          const runs = [];
          for (const { question, expect = "" } of [first, second]) {
            runs.push(
              await measure([command, `${site}/${page}`, question, ...guesses ? [`--expect=${expect}`] : []], home),
            );
          }
          return runs;
        }),
      );
    }
    pages.push(sides);
  }
  printTable(
    ["median of whole runs", "baseline", "jevfetch", "median ratio", "jevfetch's peak memory"],
    ["with --expect", "question alone"].flatMap((way, side) =>
      ["first", "second"].map((turn, run) =>
        timeRow(`${way}, ${turn} question`, pages.map((sides) => [sides[0][run], sides[side + 1][run]]))
      )
    ),
  );
}
