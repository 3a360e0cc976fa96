import { byteLength } from "../../lib/text/size.ts";
import { findReferences, renderNavigation } from "../../grep/navigate/navigate.ts";
import { renderPacket, searchCode, type SearchCodeOptions } from "../../grep/search_code.ts";
import { mean, printTable, share } from "../support/statistics.ts";
import { type Case, eachCase, type Everyday } from "./cases.ts";
import type { Checkouts } from "./check_out.ts";
import { meetsNeeds, type Printed, printedByJg, printedByRipgrep } from "./everyday_metrics.ts";

/** What one way of asking printed for one case. */
export interface Packet extends Printed {
  way: string;
  labels: Everyday;
  bytes: number;
  missing?: string[];
}

const WAYS: Record<string, (labels: Everyday) => SearchCodeOptions> = {
  "question alone": () => ({}),
  "with `--expect`": ({ expect }) => ({ expect }),
  "and `-e`": ({ expect, pattern }) => ({ expect, patterns: [pattern] }),
  "and `--max-output-bytes 3000`": ({ expect, pattern }) => ({ expect, patterns: [pattern], maxOutputBytes: 3000 }),
};
/** Where an agent's shell cuts output. */
const SHELL_BYTES = 28_000;

/** The text packet for everyday questions, with no key, beside ripgrep. */
export async function reportEveryday(all: Case[], checkouts: Checkouts): Promise<void> {
  const cases = all.filter(({ everyday }) => everyday);
  const packets = await packetsFor(cases, checkouts);
  printPackets("everyday questions", [...packets, ...await eachCase(cases, checkouts, ripgrep)]);
  const absent = Map.groupBy(packets.filter(({ labels }) => labels.kind === "absent"), ({ way }) => way);
  const callers = await eachCase(
    cases.filter(({ everyday }) => everyday!.kind === "callers"),
    checkouts,
    async ({ everyday: labels }, root) =>
      meetsNeeds(labels!, printedByJg(renderNavigation(await findReferences(labels!.symbol!, { root }))).lines),
  );
  printTable(["check", "passed"], [
    ["`--refs` prints every caller", share(callers)],
    ...[...absent].slice(0, 2).map(([way, own]) => [
      `an absent feature has a missing word, ${way}`,
      share(own.map(({ missing }) => missing!.length > 0)),
    ]),
  ]);
}

export async function packetsFor(cases: Case[], checkouts: Checkouts): Promise<Packet[]> {
  const byCase = await eachCase(cases, checkouts, async ({ question, everyday: labels }, root) => {
    const packets: Packet[] = [];
    for (const [way, optionsOf] of Object.entries(WAYS)) {
      const result = await searchCode(question, { root, judge: "local", ...optionsOf(labels!) });
      const text = renderPacket(result);
      packets.push({ way, labels: labels!, bytes: byteLength(text), missing: result.missing, ...printedByJg(text) });
    }
    return packets;
  });
  return byCase.flat();
}

/** A row for each way of asking, over the cases that have an answer. */
export function printPackets(title: string, packets: Packet[]): void {
  const answerable = packets.filter(({ labels }) => labels.answers.length);
  const kinds = [...new Set(answerable.map(({ labels }) => labels.kind))];
  const found = (own: Packet[]): string => share(own.map(({ labels, lines }) => meetsNeeds(labels, lines)));
  printTable(
    [title, "found", "in a block", "mean bytes", ...kinds],
    [...Map.groupBy(answerable, ({ way }) => way)].map(([way, own]) => [
      way,
      found(own),
      share(own.map(({ labels, inBlocks }) => meetsNeeds(labels, inBlocks))),
      Math.round(mean(own.map(({ bytes }) => bytes))),
      ...kinds.map((kind) => found(own.filter(({ labels }) => labels.kind === kind)).split(" ")[0]),
    ]),
  );
}

async function ripgrep({ everyday: labels }: Case, root: string): Promise<Packet> {
  const args = ["-n", "-i", "--hidden", "-M", "300", "--sort", "path", "-g", "!.git", "-e", labels!.pattern];
  const { stdout, stderr, code } = await new Deno.Command("rg", { args, cwd: root, stdin: "null" }).output();
  if (code > 1) throw new Error(`rg failed: ${new TextDecoder().decode(stderr)}`);
  const output = stdout.subarray(0, SHELL_BYTES);
  const printed = printedByRipgrep(new TextDecoder().decode(output));
  return { way: "ripgrep, given the pattern", labels: labels!, bytes: output.length, ...printed };
}
