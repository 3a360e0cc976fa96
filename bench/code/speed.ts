import { searchCode } from "../../grep/search_code.ts";
import { measure, type Measured, scratchFolder } from "../support/measure.ts";
import { median, printTable } from "../support/statistics.ts";
import type { Case } from "./cases.ts";
import type { Checkouts } from "./check_out.ts";

const LARGE_REPOSITORIES = ["sympy/sympy", "astropy/astropy"];
const FIRST_SEARCHES = 3, NEW_QUESTIONS = 7;
/** Files younger than two seconds are read again by the next search, which a tree at rest does not need. */
export const SETTLE_MS = 2100;

/** Runs semble's command line with a model that costs next to nothing, which flatters its time. */
const SEMBLE = `
import importlib.metadata, model2vec, numpy
class Stub:
    dim = 256
    def encode(self, texts, **options):
        return numpy.random.default_rng(0).random((len(texts), self.dim), dtype=numpy.float32)
model2vec.StaticModel.from_pretrained = lambda *args, **options: Stub()
next(iter(importlib.metadata.entry_points(group="console_scripts", name="semble"))).load()()
`;

/** Whole processes on the largest repositories, each first search with an empty home folder. */
export async function reportSpeed(
  cases: Case[],
  checkouts: Checkouts,
  executable: string,
  python?: string,
): Promise<void> {
  for (const repo of LARGE_REPOSITORIES) {
    const issues = cases.filter((one) => one.repo === repo);
    if (issues.length === 0) continue;
    const root = await checkouts.at(repo, issues.at(-1)!.commit);
    await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
    const [first, ...titles] = issues.map(({ question }) => question.split("\n")[0]);
    const runs = new Map<string, Pick<Measured, "seconds" | "megabytes">[]>();
    const note = (name: string, run: Pick<Measured, "seconds" | "megabytes">): unknown =>
      runs.set(name, [...runs.get(name) ?? [], run]);

    let env = { HOME: "" };
    for (let round = 0; round < FIRST_SEARCHES; round++) {
      env = { HOME: scratchFolder() };
      if (python) note("semble, first search", await succeed([python, "-c", SEMBLE, "search", first, root], env));
      note("jg, first search", await searchWith(executable, first, root, env));
    }
    for (const title of titles.slice(0, NEW_QUESTIONS)) {
      note("jg, a new question", await searchWith(executable, title, root, env));
    }
    for (const { question } of issues.slice(-NEW_QUESTIONS)) {
      note("jg, a new bug report", await searchWith(executable, question, root, env));
    }
    for (const title of titles.slice(0, NEW_QUESTIONS)) {
      note("jg, a question again", await searchWith(executable, title, root, env));
      await searchCode(title, { root, judge: "local" });
      const started = performance.now();
      await searchCode(title, { root, judge: "local" });
      note("searchCode in a running process, a question again", {
        seconds: (performance.now() - started) / 1000,
        megabytes: NaN,
      });
    }

    const secondsOf = (name: string): number => median((runs.get(name) ?? []).map(({ seconds }) => seconds));
    printTable(
      [repo, "median seconds", "of semble's first search", "peak MB"],
      [...runs].map(([name, own]) => [
        name,
        secondsOf(name).toFixed(3),
        python ? `${(secondsOf(name) / secondsOf("semble, first search")).toFixed(2)}x` : "",
        Math.round(Math.max(...own.map(({ megabytes }) => megabytes))) || "",
      ]),
    );
  }
}

export function searchWith(
  executable: string,
  question: string,
  root: string,
  env: Record<string, string>,
): Promise<Measured> {
  return succeed([executable, "grep", "--", question], env, root);
}

/** The time of a run that failed would mean nothing. */
export async function succeed(command: string[], env: Record<string, string>, cwd?: string): Promise<Measured> {
  const run = await measure(command, env, cwd);
  if (run.code !== 0) throw new Error(`${command[0]} ended with ${run.code}.`);
  return run;
}
