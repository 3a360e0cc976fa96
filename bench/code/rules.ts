import { compilePatterns } from "../../grep/match/patterns.ts";
import { rankCode } from "../../grep/rank/rank_code.ts";
import { DECLARATION_WEIGHTS, FILE_WEIGHTS, LINE_WEIGHTS } from "../../grep/rank/weights.ts";
import { parseExpect } from "../../lib/rank/expect.ts";
import { bestFirst, type Features, scoreOf, type Weights } from "../../lib/rank/linear_model.ts";
import { type Example, fit, groupedFolds, writeWeights } from "../support/fit.ts";
import { mean, printTable } from "../support/statistics.ts";
import { type Case, eachCase, type Located, waysToAsk } from "./cases.ts";
import type { Checkouts } from "./check_out.ts";
import { packetsFor, printPackets } from "./everyday.ts";
import { COLUMNS, figures, isSame } from "./metrics.ts";
import { type ModelName, MODELS } from "./rule_groups.ts";

/** The items that one model ranks for one case. */
interface Labelled extends Example {
  case: Case;
  items: Located[];
}
type Gathered = Record<ModelName, Labelled>;

const FOLDS = 6;
const IN_USE: Record<ModelName, Weights> = { FILE_WEIGHTS, DECLARATION_WEIGHTS, LINE_WEIGHTS };
const NAMES = Object.keys(MODELS) as ModelName[];
/** A short question is asked twice, and an everyday one three times. */
const IMPORTANCE = { issues: 1, questions: 0.5, whole: 0.5, everyday: 0.3 };

/** Fits the weights anew: on everything, without the repositories that are then scored, and without each rule. */
export async function reportRules(cases: Case[], checkouts: Checkouts, weightsFile?: string): Promise<void> {
  const gathered = await eachCase(cases.filter(({ files }) => files.length).flatMap(waysToAsk), checkouts, gather);
  const fitted = Object.fromEntries(NAMES.map((name) => [name, fitModel(name, gathered)]));
  if (weightsFile) writeWeights(weightsFile, fitted);
  for (const name of NAMES) {
    const scored = (weightsFor: (training: Gathered[]) => Weights): string[] =>
      scores(
        groupedFolds(gathered, (one) => one[name].case.repo, FOLDS).flatMap(({ training, heldOut }) => {
          const weights = weightsFor(training);
          return heldOut.map((one) => ranked(one[name], weights));
        }),
        name,
      );
    printTable([name, ...COLUMNS, "everyday, alone: top 3", "with guesses: first"], [
      ["fitted on all repositories", ...scored(() => fitted[name])],
      [`fitted on other repositories (${FOLDS} folds)`, ...scored((training) => fitModel(name, training))],
      ["word score alone, on the same items", ...scored(() => ({ words: 1 }))],
      ...Object.entries(MODELS[name].groups).map(([title, group]) => {
        const weights = fitModel(name, gathered, group);
        return [`without ${title}`, ...scored(() => weights)];
      }),
    ]);
  }

  // Whole searches, each with weights that were fitted without its repository.
  const packets = [];
  for (const [repo, own] of Map.groupBy(cases.filter(({ everyday }) => everyday), (one) => one.repo)) {
    const others = gathered.filter((one) => one.FILE_WEIGHTS.case.repo !== repo);
    for (const name of NAMES) Object.assign(IN_USE[name], fitModel(name, others));
    packets.push(...await packetsFor(own, checkouts));
  }
  printPackets("each repository held out", packets);
}

function fitModel(name: ModelName, gathered: Gathered[], without: string[] = []): Weights {
  const features = Object.values(MODELS[name].groups).flat().filter((feature) => !without.includes(feature));
  return fit(gathered.map((one) => one[name]), features, MODELS[name]);
}

async function gather(one: Case, root: string): Promise<Gathered> {
  const { order, files, findings } = await rankCode(one.question, root, {
    guesses: parseExpect(one.known?.expect),
    compiledPatterns: compilePatterns(one.known?.patterns ?? []),
    files: one.everyday || one.functions.length ? 10 : 0,
    tests: 0,
  });
  const answers = one.everyday?.answers.flat() ?? [];
  const holdsAnswer = ({ path, start, end }: Located): boolean =>
    answers.some((answer) => answer.path === path && start <= answer.line && answer.line <= end);
  function labelled(all: (Located & { features?: Features })[], isGold: (item: Located) => boolean): Labelled {
    const own = all.filter(({ features }) => features);
    return {
      case: one,
      mix: findings.question.reportness,
      importance: IMPORTANCE[one.set],
      items: own.map(({ path, name, start, end }) => ({ path, name, start, end })),
      rows: own.map(({ features }) => features!),
      isGold: own.map(isGold),
    };
  }
  const lines = one.everyday ? files.flatMap(({ matches }) => matches ?? []) : [];
  return {
    FILE_WEIGHTS: labelled(
      order.map((file) => ({ ...file, name: "", start: 0, end: 0 })),
      ({ path }) => one.files.includes(path),
    ),
    DECLARATION_WEIGHTS: labelled(
      files.flatMap(({ declarations }) => declarations).filter(({ score }) => score > 0),
      (found) => holdsAnswer(found) || one.functions.some((gold) => isSame(gold, found)),
    ),
    LINE_WEIGHTS: labelled(
      lines.map((match) => ({ ...match, name: "", start: match.line, end: match.line })),
      holdsAnswer,
    ),
  };
}

function ranked(example: Labelled, weights: Weights): Labelled {
  const order = bestFirst(example.rows.map((row) => scoreOf(row, weights, example.mix)));
  return { ...example, items: order.map((at) => example.items[at]), isGold: order.map((at) => example.isGold[at]) };
}

/** The figures that a model's order decides; the others are blank. */
function scores(examples: Labelled[], name: ModelName): string[] {
  const older = figures(
    examples.map((one) => ({ case: one.case, files: one.items.map(({ path }) => path), declarations: one.items })),
  )
    .map((figure, at) => name === (at < COLUMNS.length - 1 ? "FILE_WEIGHTS" : "DECLARATION_WEIGHTS") ? figure : "");
  const everyday = [3, 1].map((top) => {
    const own = examples.filter((one) => one.case.everyday && Boolean(one.case.known) === (top === 1));
    return `${(100 * mean(own.map(({ isGold }) => Number(isGold.slice(0, top).includes(true))))).toFixed(1)}%`;
  });
  return [...older, ...everyday];
}
