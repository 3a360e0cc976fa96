import { gunzipSync } from "node:zlib";
import { readDocument } from "../../lib/formats/read.ts";
import { parseExpect } from "../../lib/rank/expect.ts";
import { type FeatureColumns, scoresOf, type Weights } from "../../lib/rank/linear_model.ts";
import { scoreTexts } from "../../lib/rank/score_texts.ts";
import * as shipped from "../../lib/rank/weights.ts";
import { passagesOf } from "../../lib/select/passages.ts";
import { rankables } from "../../lib/select/rankable.ts";
import { type Example, fit, type FitOptions } from "../support/fit.ts";
import { holdsAnswer, type PageCase } from "../support/page_set.ts";

export type Model = Record<keyof typeof shipped, Weights>;

/** The features of a page's passages for one question, and the passages that hold its answer. */
export interface Labelled {
  page: string;
  features: FeatureColumns;
  isGold: boolean[];
}

const OPTIONS: FitOptions = {
  signed: ["peripheral", "scrap", "asks", "links", "code", "words"],
  shrink: 0.02,
  tie: 0.02,
};

/** The cases that can be fitted on: those of one clause. Which passages the encoder reads is left to the shipped weights. */
export async function labelCases(folder: string, cases: PageCase[]): Promise<Labelled[]> {
  const labelled: Labelled[] = [];
  for (const [page, own] of Map.groupBy(cases, (item) => item.page)) {
    const bytes = new Uint8Array(gunzipSync(Deno.readFileSync(`${folder}/pages/${page}.gz`)));
    const document = await readDocument(bytes, { name: page, baseUrl: `http://127.0.0.1/${page}` });
    const texts = rankables(document, passagesOf(document));
    for (const { question, expect, answers } of own) {
      const { clauses: [{ features }, second], fallback } = await scoreTexts(question, texts, {
        expect: parseExpect(expect),
      });
      if (fallback) throw new Error(fallback);
      if (second || !features.read || !features.guessWords) continue;
      const isGold = texts.map(({ text }) => answers.some((answer) => holdsAnswer(text, { answers: [answer] })));
      labelled.push({ page, features, isGold });
    }
  }
  return labelled;
}

/** Fits the stages in order, each on the scores that the new weights of the one before give. */
export function fitModel(labelled: Labelled[]): Model {
  const cases = labelled.map(({ features, isGold }) => ({ features: { ...features }, isGold }));
  const stage = (current: Weights, result: string): Weights => {
    const names = Object.keys(current);
    const weights = fit(cases.map(({ features, isGold }) => exampleOf(features, isGold, names)), names, OPTIONS);
    for (const { features } of cases) features[result] = scoresOf(features, weights);
    return weights;
  };
  const WORD_WEIGHTS = stage(shipped.WORD_WEIGHTS, "byWords");
  const LIKENESS_WEIGHTS = stage(shipped.LIKENESS_WEIGHTS, "byLikeness");
  const MEANING_WEIGHTS = stage(shipped.MEANING_WEIGHTS, "byMeaning");
  const names = Object.keys(shipped.GUESS_WEIGHTS);
  const guessed = cases.flatMap(({ features, isGold }) =>
    [features.byMeaning, features.byWords].map((byQuestion, mix) => ({
      ...exampleOf({ ...features, byQuestion }, isGold, names),
      mix,
    }))
  );
  return { WORD_WEIGHTS, LIKENESS_WEIGHTS, MEANING_WEIGHTS, GUESS_WEIGHTS: fit(guessed, names, OPTIONS) };
}

function exampleOf(features: FeatureColumns, isGold: boolean[], names: string[]): Example {
  const rows = isGold.map((_, at) => Object.fromEntries(names.map((name) => [name, features[name][at]])));
  return { rows, isGold, mix: 0 };
}

/** Makes this process's ranker use other weights. */
export function useModel(model: Model): void {
  for (const name of Object.keys(model) as (keyof Model)[]) Object.assign(shipped[name], model[name]);
}
