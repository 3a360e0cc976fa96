import type { Case } from "./cases.ts";
import type { Checkouts } from "./check_out.ts";
import { type Builds, compareBuilds } from "./compare_builds.ts";

const REPOSITORY = "sympy/sympy";
const FIRST_SEARCHES = 3, NEW_QUESTIONS = 9;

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

/** jg on the largest repository, asked the titles of its issues and then other issues whole. */
export async function reportSpeed(cases: Case[], checkouts: Checkouts, builds: Builds, python?: string): Promise<void> {
  const issues = cases.filter(({ repo }) => repo === REPOSITORY);
  if (issues.length === 0) return;
  const root = await checkouts.at(REPOSITORY, issues.at(-1)!.commit);
  const questions = issues.slice(0, 1 + NEW_QUESTIONS).map(({ question }) => question.split("\n")[0]);
  await compareBuilds({
    name: REPOSITORY,
    root,
    questions,
    reports: issues.slice(-NEW_QUESTIONS).map(({ question }) => question),
    firstSearches: FIRST_SEARCHES,
    peers: {
      "rg -c word": ["rg", "-c", "word", "."],
      ...python && { "semble, a first search": [python, "-c", SEMBLE, "search", questions[0], root] },
    },
  }, builds);
}
