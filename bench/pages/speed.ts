import type { PageResult } from "../../mod.ts";
import { type StandIn, startJevStandIn, wordOverlap } from "../../tests/support/jev_stand_in.ts";
import { measure, type Measured, withEmptyHome } from "../support/measure.ts";
import { holdsAnswer, type PageCase } from "../support/page_set.ts";
import { mean, median, printTable, share, sum } from "../support/statistics.ts";
import { type Peer, upstreamPeer } from "./peer.ts";

const JEV_DELAY_MS = 140;
const SHORT_RUNS = 11;

/** Pages that the benchmark serves beside the set's own. */
export const SHORT_PAGE = {
  "short.html": `<h1>Ports</h1>${"<p>The service listens on port 7700 unless told otherwise.</p>".repeat(30)}`,
};

export interface Contest {
  executable: string;
  python: string;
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

/** Prints times, memory and Jev tokens beside upstream's: the first question on each page, and then the second. */
export async function reportSpeed({ executable, python, site, cases }: Contest): Promise<void> {
  await using jev = labelledStandIn(cases);
  const upstream = await upstreamPeer(python, jev.url);
  const withJev: Peer = { command: [executable], env: jev.env };
  const keyless: Peer = { command: [executable], env: {} };
  const inTurn = (peer: Peer, ...calls: string[][]): Promise<Measured[]> =>
    withEmptyHome(async (home) => {
      const runs = [];
      for (const args of calls) runs.push(await measure([...peer.command, ...args], { ...home, ...peer.env }));
      return runs;
    });

  const pages: ({ item: PageCase } & Record<"theirs" | "theirsWarm" | "ours" | "local" | "localSecond", Measured>)[] =
    [];
  for (const [page, [first, second = first]] of Map.groupBy(cases, (item) => item.page)) {
    const ask = ({ question }: PageCase): string[] => [`${site}/${page}`, question, "--json"];
    const [theirs, theirsWarm] = await inTurn(upstream, ask(first), ask(first));
    const [ours] = await inTurn(withJev, ask(first));
    const [local, localSecond] = await inTurn(keyless, ask(first), ask(second));
    pages.push({ item: first, theirs, theirsWarm, ours, local, localSecond });
  }
  const repeated = async (args: string[]): Promise<[Measured, Measured][]> => {
    const pairs: [Measured, Measured][] = [];
    for (let run = 0; run < SHORT_RUNS; run++) {
      pairs.push([(await inTurn(upstream, args))[0], (await inTurn(withJev, args))[0]]);
    }
    return pairs;
  };
  printTable(["median of whole runs", "upstream", "jevfetch", "median ratio", "jevfetch's peak memory"], [
    timeRow("with Jev, cold cache", pages.map((page) => [page.theirs, page.ours])),
    timeRow("no key, first question (upstream with Jev)", pages.map((page) => [page.theirs, page.local])),
    timeRow("no key, second question (upstream warm)", pages.map((page) => [page.theirsWarm, page.localSecond])),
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
        side === "ours" ? "jevfetch" : "upstream",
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
  console.log(`Jev input tokens over upstream's, median of the pages: ${median(ratios).toFixed(2)}x\n`);
}

/** A table row for pairs of runs, upstream's first. */
export function timeRow(name: string, pairs: [Measured, Measured][]): string[] {
  const seconds = (side: number): string => `${median(pairs.map((pair) => pair[side].seconds)).toFixed(3)} s`;
  const ratio = median(pairs.map(([theirs, ours]) => ours.seconds / theirs.seconds));
  return [
    name,
    seconds(0),
    seconds(1),
    `${ratio.toFixed(2)}x`,
    `${Math.round(Math.max(...pairs.map(([, ours]) => ours.megabytes)))} MB`,
  ];
}
