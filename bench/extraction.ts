// Measures how well and how fast main content is found in saved pages. See docs/benchmarks.md.
import { describeFlags, type FlagTable, parseFlags } from "../lib/cli/flags.ts";
import { casesIn } from "./extraction/cases.ts";
import { type FidelityCase, reportFidelity } from "./extraction/fidelity.ts";
import { type ContentCase, reportMainContent } from "./extraction/main_content.ts";

const FLAGS = {
  python: { type: "text", value: "PATH", help: "a Python with trafilatura installed, to run beside us" },
} as const satisfies FlagTable;

const { flags: { python }, words: [folder] } = parseFlags(FLAGS, Deno.args);
const content = folder ? casesIn<ContentCase>([folder, `${folder}/extraction`], "content") : undefined;
const fidelity = folder ? casesIn<FidelityCase>([folder, `${folder}/fidelity`], "has") : undefined;
if (!content && !fidelity) {
  console.error("usage: deno task bench:extraction <data folder> [flags]");
  console.error(
    `The folder is an extraction set, a fidelity set, or holds extraction/ or fidelity/.\n${describeFlags(FLAGS)}`,
  );
  Deno.exit(2);
}

if (content) await reportMainContent(content.folder, content.cases, python);
if (fidelity) await reportFidelity(fidelity.cases);
