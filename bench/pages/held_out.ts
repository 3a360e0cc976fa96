import { basename } from "node:path";
import { fetchRelevant } from "../../mod.ts";
import { groupedFolds, writeWeights } from "../support/fit.ts";
import { answerableCases, holdsAnswer, servePages } from "../support/page_set.ts";
import { printTable } from "../support/statistics.ts";
import { fitModel, labelCases, type Labelled, useModel } from "./fit.ts";
import { foundAndTokens } from "./quality.ts";

const FOLDS = 4;

/** Fits the ranker anew, and prints what the reader finds on each page with weights that were fitted on other pages. */
export async function reportHeldOut(folders: string[], judge: "local" | "words", weightsFile?: string): Promise<void> {
  const labelled: Labelled[] = [];
  for (const folder of folders) labelled.push(...await labelCases(folder, answerableCases(folder)));
  const cases = folders.flatMap((folder) => answerableCases(folder).map((item) => ({ ...item, folder })));
  const sites = new Map(folders.map((folder) => [folder, servePages(folder)]));
  const outcomes = [];
  for (const { heldOut } of groupedFolds(cases, ({ page }) => page, FOLDS)) {
    useModel(fitModel(labelled.filter(({ page }) => !heldOut.some((item) => item.page === page))));
    for (const item of heldOut) {
      const url = `${sites.get(item.folder)!.url}/${item.page}`;
      const others = heldOut.filter(({ page }) => page === item.page);
      const wrong = others[(others.indexOf(item) + 1) % others.length].expect;
      const runs = [];
      for (const expect of [undefined, item.expect, wrong]) {
        const { text, out_tokens } = await fetchRelevant(url, item.question, { expect, judge, allowPrivate: true });
        runs.push({ found: holdsAnswer(text, item), tokens: out_tokens });
      }
      outcomes.push({ folder: item.folder, runs });
    }
  }
  for (const site of sites.values()) await site[Symbol.asyncDispose]();
  printTable(
    [
      `pages held out (${FOLDS} folds)`,
      "question alone",
      "tokens",
      "with --expect",
      "tokens",
      "with another question's guesses",
      "tokens",
    ],
    [...Map.groupBy(outcomes, ({ folder }) => folder)].map(([folder, own]) => [
      basename(folder),
      ...own[0].runs.flatMap((_, way) => foundAndTokens(own.map(({ runs }) => runs[way]))),
    ]),
  );
  if (weightsFile) writeWeights(weightsFile, fitModel(labelled));
}
