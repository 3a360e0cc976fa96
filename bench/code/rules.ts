import { withIndex } from "../../lib/tree/index/with_index.ts";
import { declarationsOf } from "../../grep/parse/declarations.ts";
import { declarationFeatures, hasWord } from "../../grep/rank/declaration_features.ts";
import { scoreOf, type Weights } from "../../lib/rank/linear_model.ts";
import { readQuestion } from "../../grep/rank/question.ts";
import { rankFiles } from "../../grep/rank/rank_files.ts";
import { DECLARATION_WEIGHTS } from "../../grep/rank/weights.ts";
import { readSource } from "../../lib/tree/read_source.ts";
import { walk } from "../../lib/tree/walk.ts";
import { printTable } from "../support/statistics.ts";
import { type Case, eachCase, type Located } from "./cases.ts";
import type { Checkouts } from "./check_out.ts";
import { type Example, fit, type FitOptions, groupedFolds, writeWeights } from "../support/fit.ts";
import { COLUMNS, figures, isSame } from "./metrics.ts";
import { DECLARATION_FIT, DECLARATION_RULES, FILE_FIT, FILE_RULES } from "./rule_groups.ts";

/** The candidates of one case, with their features. */
interface Labelled<T> extends Example {
  case: Case;
  items: T[];
}

const FOLDS = 6, PARSED_FILES = 10;

/** Fits the weights anew: on everything, without the repositories that are then scored, and without each rule. */
export async function reportRules(cases: Case[], checkouts: Checkouts, weightsFile?: string): Promise<void> {
  const gathered = await eachCase(cases, checkouts, gather);
  const fileWeights = report(
    gathered.map(({ files }) => files),
    FILE_RULES,
    FILE_FIT,
    (ranked) => figures(ranked.map((one) => ({ case: one.case, files: one.items, declarations: [] }))).slice(0, -1),
    COLUMNS.slice(0, -1),
  );
  const declarationWeights = report(
    gathered.map(({ declarations }) => declarations).filter((one) => one.case.functions.length > 0),
    DECLARATION_RULES,
    { ...DECLARATION_FIT, fixedFirst: DECLARATION_WEIGHTS },
    (ranked) => figures(ranked.map((one) => ({ case: one.case, files: [], declarations: one.items }))).slice(-1),
    COLUMNS.slice(-1),
  );
  if (weightsFile) writeWeights(weightsFile, { FILE_WEIGHTS: fileWeights, DECLARATION_WEIGHTS: declarationWeights });
}

async function gather(one: Case, root: string): Promise<{ files: Labelled<string>; declarations: Labelled<Located> }> {
  const question = readQuestion(one.question);
  const { findings, files } = await withIndex(await walk(root), {}, (index) => rankFiles(question, index));
  const close = files.filter(({ features }) => features).map((scored) => ({
    ...scored,
    path: findings.files[scored.file].path,
  }));
  const best = close.slice(0, one.functions.length > 0 ? PARSED_FILES : 0);
  const parsed = await declarationsOf(
    await Promise.all(best.map(async ({ path }) => ({ path, text: (await readSource(root, path)).text ?? "" }))),
  );
  const rows = declarationFeatures(findings, best.map((file, at) => ({ ...file, declarations: parsed[at] }))).flat();
  const matching = best.flatMap(({ path }, at) => parsed[at].map((declaration) => ({ ...declaration, path })))
    .filter((_, at) => hasWord(rows[at]));
  // Each short question is asked twice, of its folder and of the whole repository.
  const shared = { case: one, mix: question.reportness, importance: one.set === "issues" ? 1 : 0.5 };
  return {
    files: {
      ...shared,
      items: close.map(({ path }) => path),
      rows: close.map(({ features }) => features!),
      isGold: close.map(({ path }) => one.files.includes(path)),
    },
    declarations: {
      ...shared,
      items: matching,
      rows: rows.filter(hasWord),
      isGold: matching.map((found) => one.functions.some((gold) => isSame(gold, found))),
    },
  };
}

function report<T>(
  examples: Labelled<T>[],
  groups: Record<string, string[]>,
  options: FitOptions,
  figuresOf: (ranked: Labelled<T>[]) => string[],
  columns: string[],
): Weights {
  const rules = Object.values(groups).flat();
  const weights = fit(examples, rules, options);
  const scored = (weights: Weights): string[] => figuresOf(examples.map((one) => ranked(one, weights)));
  const heldOut = groupedFolds(examples, (one) => one.case.repo, FOLDS).map(({ training, heldOut }) => {
    const others = fit(training, rules, options);
    return heldOut.map((one) => ranked(one, others));
  });
  printTable(["weights", ...columns], [
    ["fitted on all repositories", ...scored(weights)],
    [`fitted on other repositories (${FOLDS} folds)`, ...figuresOf(heldOut.flat())],
    ["BM25 alone, on the same candidates", ...scored({ words: [1, 1] })],
    ...Object.entries(groups).map((
      [name, group],
    ) => [`without ${name}`, ...scored(fit(examples, rules.filter((rule) => !group.includes(rule)), options))]),
  ]);
  return weights;
}

function ranked<T>(example: Labelled<T>, weights: Weights): Labelled<T> {
  const scores = example.rows.map((row) => scoreOf(row, weights, example.mix));
  return { ...example, items: [...scores.keys()].sort((a, b) => scores[b] - scores[a]).map((at) => example.items[at]) };
}
