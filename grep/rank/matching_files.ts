import { largest } from "../../lib/rank/linear_model.ts";
import { moduleOf } from "../../lib/tree/index/file_kind.ts";
import type { Findings } from "./look_up.ts";
import { mentionStrength } from "./mentions.ts";
import type { WordFeature, WordScores } from "./word_scores.ts";

/** The files that have a word of the question or a needle. */
export interface MatchingFiles {
  /** In a rough order, which decides those that get all their features. */
  order: number[];
  /** For every file of the index, a rough score that ignores its kind. */
  match: Float32Array;
}

const ROUGH_WEIGHTS: [WordFeature, number][] = [
  ["words", 1],
  ["leadingWords", 0.6],
  ["fields", 2],
  ["definedWords", 0.5],
  ["nameWords", 0.5],
  ["definesName", 0.6],
  ["guesses", 1],
  ["patterns", 1.5],
];
/** How much of its rough score a file of each kind keeps. */
const SHARE = { code: 1, data: 0.8, test: 0.5, doc: 0.5, example: 0.5, secondary: 0.3 };

/** The best `most`, and all that have a pattern or a literal. */
export function matchingFiles(
  { files, question, terms, needles }: Findings,
  scores: WordScores,
  most: number,
): MatchingFiles {
  // The names in a bug report's title are often not where the fault is.
  const weighted = [...ROUGH_WEIGHTS, ["literals", 1.5 * (1 - question.reportness)] as const].map(([name, weight]) => ({
    of: scores[name],
    by: weight / (largest(scores[name]) || 1),
  }));
  const hasWord = new Uint8Array(files.length);
  for (
    const found of [...terms.flatMap(({ inText, inNames, inFolders }) => [inText, inNames, inFolders]), ...needles]
  ) {
    for (const file of found.files) hasWord[file] = 1;
  }
  const mentioned = new Set(question.mentions.flatMap(({ parts }) => parts));
  const order: number[] = [], match = new Float32Array(files.length), standing = new Float32Array(files.length);
  files.forEach(({ path, kind, termCount, secondary }, file) => {
    if (!hasWord[file] && !scores.definesSymbol[file] || termCount === 0 && !scores.patterns[file]) return;
    for (const { of, by } of weighted) match[file] += of[file] * by;
    if (mentioned.size > 0 && mentioned.has(moduleOf(path).name)) {
      match[file] += largest(question.mentions.map((mention) => mentionStrength(mention, path)));
    }
    standing[file] = match[file] * (secondary ? SHARE.secondary : kind === question.asksFor ? 1 : SHARE[kind]);
    order.push(file);
  });
  // Sorting a large tree's every match would take longer than scoring them.
  const least = standing.toSorted().at(-most) ?? 0;
  const kept = order.filter((file) => standing[file] >= least || scores.patterns[file] || scores.literals[file]);
  return { match, order: kept.sort((a, b) => standing[b] - standing[a] || (files[a].path < files[b].path ? -1 : 1)) };
}
