// Measures the page reader on folders of saved pages and questions. See docs/benchmarks.md.
import { describeFlags, type FlagTable, parseFlags } from "../lib/cli/flags.ts";
import { reportBaseline } from "./pages/baseline.ts";
import { reportHeldOut } from "./pages/held_out.ts";
import { reportLargePage } from "./pages/large_page.ts";
import { reportNames } from "./pages/names.ts";
import { reportQuality } from "./pages/quality.ts";
import { reportSpeed, SHORT_PAGE } from "./pages/speed.ts";
import { EXECUTABLE } from "./support/measure.ts";
import { answerableCases, servePages } from "./support/page_set.ts";

const FLAGS = {
  only: { type: "text", choices: ["fit", "quality", "names", "baseline", "speed", "large"], help: "run one part" },
  weights: { type: "text", value: "PATH", help: "write the fitted weights to this file" },
  baseline: { type: "text", value: "PATH", help: "an earlier build to compare times with" },
  python: { type: "text", value: "PATH", help: "a Python with jevfetch 0.1.3 installed; speed and large need it" },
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

const wants = (part: typeof only): boolean => !only || only === part;
if (wants("fit")) await reportHeldOut(folders, judge, flags.weights);
if (wants("names")) await reportNames(executable, flags.changelogs ?? "/usr/share/doc");
for (const folder of only === "fit" || only === "names" ? [] : folders) {
  console.log(`${folder}\n`);
  await using site = servePages(folder, SHORT_PAGE);
  const contest = { executable, site: site.url, cases: answerableCases(folder) };
  if (wants("quality")) await reportQuality(executable, site.url, folder, judge);
  if (wants("baseline") && baseline) await reportBaseline(contest, baseline);
  if (wants("speed") && python) await reportSpeed({ ...contest, python });
  if (wants("large") && python) await reportLargePage({ ...contest, python });
}
if (wants("baseline") && !baseline) console.log("The comparison with an earlier build needs --baseline.");
if ((wants("speed") || wants("large")) && !python) console.log("The comparisons with upstream need --python.");
