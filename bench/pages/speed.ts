import type { PageResult } from "../../mod.ts";
import { type StandIn, startJevStandIn, wordOverlap } from "../../tests/support/jev_stand_in.ts";
import { measure, type Measured, withEmptyHome } from "../support/measure.ts";
import { holdsAnswer, type PageCase } from "../support/page_set.ts";
import { mean, median, printTable, share, sum } from "../support/statistics.ts";
import { type Peer, peersOf, type Rival, rivalPeers } from "./peer.ts";

const JEV_DELAY_MS = 140;
const SHORT_RUNS = 11;

/** Pages that the benchmark serves beside the set's own. */
export const SHORT_PAGE = {
  "short.html": `<h1>Ports</h1>${"<p>The service listens on port 7700 unless told otherwise.</p>".repeat(30)}`,
};

export interface Contest {
  executable: string;
  rival: Rival;
  site: string;
  cases: PageCase[];
}

/** A stand-in that says yes to a passage with a labelled answer, and otherwise goes by word overlap. */
export function labelledStandIn(cases: PageCase[]): StandIn {
  const answers = new Map(cases.map((item) => [item.question, item.answers]));
  return startJevStandIn({
    delayMs: JEV_DELAY_MS,
    answer: (asked) =>
      answers.get(asked.query)?.some((answer) => holdsAnswer(asked.text, { answers: [answer] }))
        ? 0.97
        : wordOverlap(asked),
  });
}

/** Prints times, memory and Jev tokens beside the rival's: the first question on each page, and then the second. */
export async function reportSpeed({ executable, rival, site, cases }: Contest): Promise<void> {
  await using jev = labelledStandIn(cases);
  const [rivals, { withJev, keyless }] = [await rivalPeers(rival, jev), peersOf(executable, jev)];
  const inTurn = (peer: Peer, ...calls: string[][]): Promise<Measured[]> =>
    withEmptyHome(async (home) => {
      const runs = [];
      for (const args of calls) runs.push(await measure([...peer.command, ...args], { ...home, ...peer.env }));
      return runs;
    });

  const pages:
    ({ item: PageCase } & Record<"theirs" | "ours", Measured> & Record<"before" | "alone" | "guessed", Measured[]>)[] =
      [];
  for (const [page, [first, second = first]] of Map.groupBy(cases, (item) => item.page)) {
    const ask = ({ question }: PageCase): string[] => [`${site}/${page}`, question, "--json"];
    const guess = (item: PageCase): string[] => [...ask(item), `--expect=${item.expect ?? ""}`];
    pages.push({
      item: first,
      theirs: (await inTurn(rivals.withJev, ask(first)))[0],
      ours: (await inTurn(withJev, ask(first)))[0],
      before: await inTurn(rivals.keyless, ask(first), ask(second)),
      alone: await inTurn(keyless, ask(first), ask(second)),
      guessed: await inTurn(keyless, guess(first), guess(second)),
    });
  }
  const repeated = async (args: string[]): Promise<[Measured, Measured][]> => {
    const pairs: [Measured, Measured][] = [];
    for (let run = 0; run < SHORT_RUNS; run++) {
      pairs.push([(await inTurn(rivals.withJev, args))[0], (await inTurn(withJev, args))[0]]);
    }
    return pairs;
  };
  printTable(["median of whole runs", ...TIME_COLUMNS], [
    timeRow("with Jev, cold cache", pages.map((page) => [page.theirs, page.ours])),
    ...["first", "second"].flatMap((turn, run) => [
      timeRow(`no key, ${turn} question`, pages.map((page) => [page.before[run], page.alone[run]])),
      timeRow(
        `no key, ${turn} question, --expect for ours`,
        pages.map((page) => [page.before[run], page.guessed[run]]),
      ),
    ]),
    timeRow("--help", await repeated(["--help"])),
    timeRow("a short page", await repeated([`${site}/short.html`, "Which port?"])),
  ]);
  printTable(
    [
      "against the stand-in",
      "Jev input tokens",
      "median, over the page's tokens",
      "median requests",
      "answers kept",
      "mean tokens out",
    ],
    (["theirs", "ours"] as const).map((side) => {
      const results: PageResult[] = pages.map((page) => JSON.parse(page[side].stdout));
      return [
        side === "ours" ? "jevfetch" : "rival",
        sum(results.map((result) => result.jev_input_tokens)),
        median(results.map((result) => result.jev_input_tokens / result.doc_tokens)).toFixed(2),
        median(results.map((result) => result.jev_requests)),
        share(results.map((result, at) => holdsAnswer(result.text, pages[at].item))),
        Math.round(mean(results.map((result) => result.out_tokens))),
      ];
    }),
  );
  const tokensOf = (run: Measured): number => JSON.parse(run.stdout).jev_input_tokens;
  const ratios = pages.filter(({ theirs }) => tokensOf(theirs) > 0).map(({ ours, theirs }) =>
    tokensOf(ours) / tokensOf(theirs)
  );
  console.log(`Jev input tokens over the rival's, median of the pages: ${median(ratios).toFixed(2)}x\n`);
}

export const TIME_COLUMNS = ["rival", "jevfetch", "median ratio", "rival's peak memory", "jevfetch's peak memory"];

/** A table row for pairs of runs, the rival's first. */
export function timeRow(name: string, pairs: [Measured, Measured][]): string[] {
  const seconds = (side: number): string => `${median(pairs.map((pair) => pair[side].seconds)).toFixed(3)} s`;
  const memory = (side: number): string => `${Math.round(Math.max(...pairs.map((pair) => pair[side].megabytes)))} MB`;
  const ratio = median(pairs.map(([theirs, ours]) => ours.seconds / theirs.seconds));
  return [name, seconds(0), seconds(1), `${ratio.toFixed(2)}x`, memory(0), memory(1)];
}
