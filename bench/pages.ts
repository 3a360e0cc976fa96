// Measures the page reader on a folder of saved pages and questions. See docs/benchmarks.md.
import { describeFlags, type FlagTable, parseFlags } from "../lib/cli/flags.ts";
import { reportLargePage } from "./pages/large_page.ts";
import { reportQuality } from "./pages/quality.ts";
import { reportSpeed, SHORT_PAGE } from "./pages/speed.ts";
import { EXECUTABLE } from "./support/measure.ts";
import { answerableCases, servePages } from "./support/page_set.ts";

const FLAGS = {
  only: { type: "text", choices: ["quality", "speed", "large"], help: "run one part" },
  python: { type: "text", value: "PATH", help: "a Python with jevfetch 0.1.3 installed; the timed parts need it" },
  executable: { type: "text", value: "PATH", help: "the build to measure (dist/jevfetch)" },
  judge: { type: "text", choices: ["local", "words"], help: "the judge whose quality is measured (local)" },
} as const satisfies FlagTable;

const { flags: { only, python, executable = EXECUTABLE, judge = "local" }, words: [folder] } = parseFlags(
  FLAGS,
  Deno.args,
);
if (!folder) {
  console.error(`usage: deno task bench:pages <data folder> [flags]\n${describeFlags(FLAGS)}`);
  Deno.exit(2);
}

const cases = answerableCases(folder);
await using site = servePages(folder, SHORT_PAGE);
const wants = (part: typeof only): boolean => !only || only === part;
if (wants("quality")) await reportQuality(executable, site.url, cases, judge);
if (python) {
  if (wants("speed")) await reportSpeed({ executable, python, site: site.url, cases });
  if (wants("large")) await reportLargePage({ executable, python, site: site.url, cases });
} else if (only !== "quality") console.log("Times are ratios to upstream, so they need --python.");
