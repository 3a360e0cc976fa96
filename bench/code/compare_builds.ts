import { join } from "node:path";
import { kindOf } from "../../lib/tree/index/file_kind.ts";
import { landmarksOf } from "../../lib/tree/index/landmarks.ts";
import { readSource } from "../../lib/tree/read_source.ts";
import { walk } from "../../lib/tree/walk.ts";
import { measure, type Measured, scratchFolder } from "../support/measure.ts";
import { median, printTable } from "../support/statistics.ts";

/** The executable to time, and an older one to time beside it. */
export interface Builds {
  executable: string;
  baseline?: string;
}

/** A tree and what to ask of it. The first of `questions` is the first search. */
export interface Trial {
  name: string;
  root: string;
  questions: string[];
  reports?: string[];
  firstSearches: number;
  /** Other programs to time, by name. Each gets an empty home folder. */
  peers: Record<string, string[]>;
}

/** Files younger than two seconds are read again by the next search, which a tree at rest does not need. */
export const SETTLE_MS = 2100;
const SAMPLES = 5;
/** Older builds skip dot names and some folders even where git tracks them. */
const SAMPLED = /^(?!(?:.*\/)?(?:\.|vendor\/|build\/)).*\.(?:py|go|ts)$/;
const NEW_QUESTION = "a new question";

/** Times whole processes, the builds in turn so that both meet the same machine. One file of the tree is edited. */
export async function compareBuilds(trial: Trial, { executable, baseline }: Builds): Promise<void> {
  const { root, questions: [opening, ...questions], reports = [] } = trial;
  const builds = [executable, ...baseline ? [baseline] : []].map((path) => ({
    path: Deno.realPathSync(path),
    HOME: "",
  }));
  const runs = new Map<string, Measured[][]>();
  function note(row: string, column: number, run: Measured): Measured {
    if (!runs.has(row)) runs.set(row, [[], []]);
    runs.get(row)![column].push(run);
    return run;
  }
  const time = async (row: string, args: string[], build = 0): Promise<Measured> =>
    note(row, build, await succeed([builds[build].path, "grep", ...args], { HOME: builds[build].HOME }, root));
  async function timeAll(row: string, question: string, answer = ""): Promise<void> {
    for (const build of builds.keys()) {
      if (!(await time(row, ["--", question], build)).stdout.includes(answer)) {
        throw new Error(`${row} missed ${answer}.`);
      }
    }
  }

  const definitions = await sampleDefinitions(root);
  await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
  for (let round = 0; round < trial.firstSearches; round++) {
    for (const build of builds) build.HOME = scratchFolder();
    await timeAll("a first search", opening);
  }
  for (const question of questions) await timeAll(NEW_QUESTION, question);
  for (const report of reports) await timeAll("a new bug report", report);
  // Each gets definitions of its own, so that none finds its files parsed by another.
  const [refs, shown, outlined, matched] = [0, 1, 2, 3].map((part) => definitions.filter((_, at) => at % 4 === part));
  for (const { name } of refs) await time("--refs NAME", ["--refs", name]);
  for (const { name } of shown) await time("--show NAME", ["--show", name]);
  for (const { path } of outlined) await time("--outline FILE", ["--outline", path]);
  await time("--outline .", ["--outline", "."]);
  for (const { name } of matched) await time("-e REGEX", ["-e", `\\b${name}\\s*\\(`]);
  for (const [at, { path }] of refs.entries()) {
    const file = join(root, path), before = Deno.readFileSync(file), word = `quokka${"abcde"[at]}numbat`;
    Deno.writeTextFileSync(file, `\n${word}()\n`, { append: true });
    await timeAll("a question after an edit", word, path).finally(() => Deno.writeFileSync(file, before));
  }
  for (const [name, command] of Object.entries(trial.peers)) {
    for (let round = 0; round < 3; round++) note(name, 0, await succeed(command, { HOME: scratchFolder() }, root));
  }

  const secondsOf = (own: Measured[]): number => median(own.map(({ seconds }) => seconds));
  const peakOf = (own: Measured[]): number => Math.round(Math.max(...own.map(({ megabytes }) => megabytes)));
  const ratio = (own: Measured[], other: Measured[]): string => `${(secondsOf(own) / secondsOf(other)).toFixed(2)}x`;
  printTable(
    [
      trial.name,
      "median seconds",
      "peak MB",
      "of a new question",
      "baseline, seconds",
      "baseline, MB",
      "of the baseline",
    ],
    [...runs].map(([row, [own, old]]) => [
      row,
      secondsOf(own).toFixed(3),
      peakOf(own),
      ratio(own, runs.get(NEW_QUESTION)![0]),
      ...old.length > 0 ? [secondsOf(old).toFixed(3), peakOf(old), ratio(own, old)] : ["", "", ""],
    ]),
  );
}

/** Functions with long names, each from a file of its own, spread evenly over the tree's code. */
async function sampleDefinitions(root: string): Promise<{ path: string; name: string }[]> {
  const files = (await walk(root)).files.filter(({ path }) => kindOf(path) === "code" && SAMPLED.test(path));
  const found = [];
  for (let at = 0; at < files.length; at = Math.max(at + 1, Math.floor(found.length * files.length / SAMPLES / 4))) {
    const { path } = files[at], { text = "" } = await readSource(root, path);
    const isFunction = (name: string): boolean =>
      new RegExp(`^(?:export )?(?:def|func|function) ${name}\\(`, "m").test(text);
    const name = landmarksOf(path, text).names.find(({ text }) => /^\w{10,}$/.test(text) && isFunction(text))?.text;
    if (name) found.push({ path, name });
  }
  return found;
}

/** The time of a run that failed would mean nothing. */
export async function succeed(command: string[], env: Record<string, string>, cwd?: string): Promise<Measured> {
  const run = await measure(command, env, cwd);
  if (run.code !== 0) throw new Error(`${command[0]} ended with ${run.code}.`);
  return run;
}
