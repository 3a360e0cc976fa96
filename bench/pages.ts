// Measures the page reader on folders of saved pages and questions. See docs/benchmarks.md.
import { describeFlags, type FlagTable, parseFlags } from "../lib/cli/flags.ts";
import { reportHeldOut } from "./pages/held_out.ts";
import { reportLargePage } from "./pages/large_page.ts";
import { reportNames } from "./pages/names.ts";
import { reportQuality } from "./pages/quality.ts";
import { reportSpeed, SHORT_PAGE } from "./pages/speed.ts";
import { EXECUTABLE } from "./support/measure.ts";
import { answerableCases, servePages } from "./support/page_set.ts";

const FLAGS = {
  only: { type: "text", choices: ["fit", "quality", "names", "speed", "large"], help: "run one part" },
  weights: { type: "text", value: "PATH", help: "write the fitted weights to this file" },
  baseline: { type: "text", value: "PATH", help: "the rival in speed and large: an earlier build" },
  python: { type: "text", value: "PATH", help: "the rival instead: a Python with jevfetch 0.1.3 installed" },
  changelogs: { type: "text", value: "PATH", help: "where names finds */changelog.Debian.gz (/usr/share/doc)" },
  executable: { type: "text", value: "PATH", help: "the build to measure (dist/jevfetch)" },
  judge: { type: "text", choices: ["local", "words"], help: "the judge whose quality is measured (local)" },
} as const satisfies FlagTable;

const { flags, words: folders } = parseFlags(FLAGS, Deno.args);
const { only, baseline, python, executable = EXECUTABLE, judge = "local" } = flags;
if (folders.length === 0 && only !== "names") {
  console.error(`usage: deno task bench:pages <data folder>... [flags]\n${describeFlags(FLAGS)}`);
  Deno.exit(2);
}

const rival = baseline ? { baseline } : python ? { python } : undefined;
const wants = (part: typeof only): boolean => !only || only === part;
if (wants("fit")) await reportHeldOut(folders, judge, flags.weights);
if (wants("names")) await reportNames(executable, flags.changelogs ?? "/usr/share/doc");
for (const folder of only === "fit" || only === "names" ? [] : folders) {
  console.log(`${folder}\n`);
  await using site = servePages(folder, SHORT_PAGE);
  const contest = { executable, site: site.url, cases: answerableCases(folder) };
  if (wants("quality")) await reportQuality(executable, site.url, folder, judge);
  if (wants("speed") && rival) await reportSpeed({ ...contest, rival });
  if (wants("large") && rival && folder === folders[0]) await reportLargePage({ ...contest, rival });
}
if ((wants("speed") || wants("large")) && !rival) console.log("Times are ratios, so they need --baseline or --python.");
