// Measures `jevfetch FOLDER "question"` with no key, on whole manuals. See docs/benchmarks.md.
import { join } from "node:path";
import { describeFlags, type FlagTable, parseFlags } from "../lib/cli/flags.ts";
import { loadTokenCounter } from "../lib/text/tokens.ts";
import { SETTLE_MS, succeed } from "./code/compare_builds.ts";
import { EXECUTABLE, measure, type Measured, scratchFolder } from "./support/measure.ts";
import { answerableCases, holdsAnswer, type PageCase } from "./support/page_set.ts";
import { mean, median, printTable, share } from "./support/statistics.ts";

const FLAGS = {
  only: { type: "text", choices: ["quality", "speed", "scale"], help: "run one part" },
  executable: { type: "text", value: "PATH", help: "the build to measure (dist/jevfetch)" },
  folder: {
    type: "texts",
    value: "PREFIX=DIR",
    help: "the folder for the pages named PREFIX-*, in place of Debian's three",
  },
} as const satisfies FlagTable;

/** python3.11-doc, postgresql-doc-15 and git-doc, by the first word of their saved pages' names. */
const DEBIAN_MANUALS = {
  python: "/usr/share/doc/python3.11/html",
  postgres: "/usr/share/doc/postgresql-doc-15/html",
  git: "/usr/share/doc/git-doc",
};
const FIRST_QUESTIONS = 3, COPIES = 10;

const { flags, words: [data] } = parseFlags(FLAGS, Deno.args);
if (!data) {
  console.error(`usage: deno task bench:folders <data folder> [flags]\n${describeFlags(FLAGS)}`);
  Deno.exit(2);
}
const executable = Deno.realPathSync(flags.executable ?? EXECUTABLE);
const folders: Record<string, string> = flags.folder
  ? Object.fromEntries(flags.folder.map((pair) => pair.split(/=(.*)/s)))
  : DEBIAN_MANUALS;
const manualOf = ({ page }: PageCase): string => page.split("-")[0];
const cases = answerableCases(data).filter((one) => manualOf(one) in folders);
const asking = (source: string, { question, expect }: Partial<PageCase>): string[] => [
  executable,
  ...expect ? [`--expect=${expect}`] : [],
  "--",
  source,
  question!,
];

async function reportQuality(): Promise<void> {
  const count = await loadTokenCounter(), env = { HOME: scratchFolder() }, rows = [];
  for (const guesses of [true, false]) {
    const runs = [];
    for (const one of cases) {
      const { stdout } = await measure(
        asking(".", guesses ? one : { question: one.question }),
        env,
        folders[manualOf(one)],
      );
      runs.push({ one, found: holdsAnswer(stdout, one), tokens: count(stdout) });
    }
    for (const [name, own] of [...Map.groupBy(runs, ({ one }) => manualOf(one)), ["all", runs] as const]) {
      const missed = name === "all" ? [] : own.filter(({ found }) => !found).map(({ one }) => one.id);
      const tokens = Math.round(mean(own.map(({ tokens }) => tokens)));
      rows.push([name, guesses ? "yes" : "no", share(own.map(({ found }) => found)), tokens, missed.join(" ")]);
    }
  }
  printTable(["folder", "--expect", "answers found", "mean tokens", "missed"], rows);
}

/** Each question is asked of the folder, and of the cached page that has its answer, in turn. */
async function reportSpeed(name: string, root: string, pages: string, firstQuestions: number): Promise<void> {
  const [opening, ...questions] = cases.filter((one) => manualOf(one) === "python");
  const pageOf = ({ page }: PageCase): string => `library/${page.replace("python-", "")}`;
  const first: Measured[] = [], later: Measured[] = [], onePage: Measured[] = [];
  let env = { HOME: "" };
  for (let round = 0; round < firstQuestions; round++) {
    env = { HOME: scratchFolder() };
    // The encoder is unpacked once for all commands.
    await succeed(asking("about.html", opening), env, pages);
    first.push(await succeed(asking(".", opening), env, root));
  }
  const pageEnv = { HOME: scratchFolder() };
  for (const page of new Set(questions.map(pageOf))) await succeed(asking(page, opening), pageEnv, pages);
  for (const one of questions) {
    onePage.push(await succeed(asking(pageOf(one), one), pageEnv, pages));
    later.push(await succeed(asking(".", one), env, root));
  }
  const secondsOf = (runs: Measured[]): number => median(runs.map(({ seconds }) => seconds));
  const timed = { "a new question on one cached page": onePage, "a new question": later, "the first question": first };
  printTable(
    [name, "median seconds", "of one page", "peak MB"],
    Object.entries(timed).map(([name, runs]) => [
      name,
      secondsOf(runs).toFixed(2),
      `${(secondsOf(runs) / secondsOf(onePage)).toFixed(2)}x`,
      Math.round(Math.max(...runs.map(({ megabytes }) => megabytes))),
    ]),
  );
}

/** Each copy gives its long words an ending of its own, so that no page repeats another and the vocabulary grows. */
function copyManual(from: string, to: string, copy: number): void {
  Deno.mkdirSync(to);
  for (const { name, isDirectory, isFile } of Deno.readDirSync(from)) {
    const [source, target] = [join(from, name), join(to, name)];
    if (isDirectory) copyManual(source, target, copy);
    else if (isFile && (copy === 0 || !name.endsWith(".html"))) Deno.copyFileSync(source, target);
    else if (isFile) {
      Deno.writeTextFileSync(
        target,
        Deno.readTextFileSync(source).replace(/(?<= )[a-z]{11,}(?= )/g, `$&${"qxzjkvwfhb"[copy]}`),
      );
    }
  }
}

const wants = (part: typeof flags.only): boolean => !flags.only || flags.only === part;
if (wants("quality")) await reportQuality();
if (wants("speed") && folders.python) {
  await reportSpeed("Python's manual", folders.python, folders.python, FIRST_QUESTIONS);
}
if (wants("scale") && folders.python) {
  const root = scratchFolder();
  for (let copy = 0; copy < COPIES; copy++) copyManual(folders.python, join(root, `copy${copy}`), copy);
  await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
  await reportSpeed(`${COPIES} copies of it`, root, folders.python, 1);
}
