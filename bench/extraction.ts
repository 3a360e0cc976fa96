// Measures how well and how fast main content is found in saved pages. See docs/benchmarks.md.
import { describeFlags, type FlagTable, parseFlags } from "../lib/cli/flags.ts";
import { casesIn } from "./extraction/cases.ts";
import { type FidelityCase, reportFidelity } from "./extraction/fidelity.ts";
import { type ContentCase, reportMainContent } from "./extraction/main_content.ts";

const FLAGS = {
  python: { type: "text", value: "PATH", help: "a Python with trafilatura installed, to run beside us" },
  only: { type: "text", value: "PATTERN", help: "run only the fidelity cases whose id matches, and print their text" },
} as const satisfies FlagTable;

const { flags: { python, only }, words: [folder] } = parseFlags(FLAGS, Deno.args);
const content = casesIn<ContentCase>([folder, `${folder}/extraction`], "cases.jsonl", "content");
const fidelity = ["cases.jsonl", "reported.jsonl"].flatMap((file) =>
  casesIn<FidelityCase>([folder, `${folder}/fidelity`], file, "has") ?? []
);
if (!content && fidelity.length === 0) {
  console.error("usage: deno task bench:extraction <data folder> [flags]");
  console.error(
    `The folder is an extraction set, a fidelity set, or holds extraction/ or fidelity/.\n${describeFlags(FLAGS)}`,
  );
  Deno.exit(2);
}

if (content && !only) await reportMainContent(content.folder, content.cases, python);
for (const { file, cases } of fidelity) {
  const chosen = cases.filter(({ id }) => new RegExp(only ?? "").test(id));
  if (chosen.length > 0) await reportFidelity(file, chosen, only !== undefined);
}
