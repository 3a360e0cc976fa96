// Measures jg on labelled questions and issues about public repositories. See docs/benchmarks.md.
import { describeFlags, type FlagTable, parseFlags } from "../lib/cli/flags.ts";
import { readCases } from "./code/cases.ts";
import { Checkouts } from "./code/check_out.ts";
import { reportEveryday } from "./code/everyday.ts";
import { reportQuality, reportTokens } from "./code/quality.ts";
import { reportRules } from "./code/rules.ts";
import { reportScale } from "./code/scale.ts";
import { reportSpeed } from "./code/speed.ts";
import { EXECUTABLE, scratchFolder } from "./support/measure.ts";

const FLAGS = {
  only: { type: "text", choices: ["everyday", "quality", "tokens", "rules", "speed", "scale"], help: "run one part" },
  python: { type: "text", value: "PATH", help: "a Python with semble 0.7.0 installed, to time it too" },
  executable: { type: "text", value: "PATH", help: "the build to time (dist/jevfetch)" },
  baseline: { type: "text", value: "PATH", help: "an older build, to time beside it" },
  weights: { type: "text", value: "FILE", help: "write the weights that the rules part fits to this file" },
} as const satisfies FlagTable;

const { flags: { only, python, executable = EXECUTABLE, baseline, weights }, words: [data, repositories] } = parseFlags(
  FLAGS,
  Deno.args,
);
if (!repositories) {
  console.error(`usage: deno task bench:code <data folder> <repositories folder> [flags]\n${describeFlags(FLAGS)}`);
  Deno.exit(2);
}

// Searches in this process get a cache and settings of their own.
Deno.env.set("JEVFETCH_CACHE_DIR", scratchFolder());
Deno.env.set("XDG_CONFIG_HOME", scratchFolder());
const cases = readCases(data);
const checkouts = new Checkouts(repositories, scratchFolder());
const wants = (part: typeof only): boolean => !only || only === part;
if (wants("everyday")) await reportEveryday(cases, checkouts);
if (wants("quality")) await reportQuality(cases, checkouts);
if (wants("tokens")) await reportTokens(cases, checkouts);
if (wants("rules")) await reportRules(cases, checkouts, weights);
if (wants("speed")) await reportSpeed(cases, checkouts, { executable, baseline }, python);
if (wants("scale")) await reportScale(cases, checkouts, { executable, baseline });
