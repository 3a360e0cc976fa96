import { moduleOf } from "../../lib/tree/index/file_kind.ts";
import type { Findings } from "./look_up.ts";
import { mentionStrength } from "./mentions.ts";
import { largest } from "../../lib/rank/linear_model.ts";
import type { WordFeature, WordScores } from "./word_scores.ts";

/** A file that has a word of the question. */
export interface MatchingFile {
  file: number;
  /** Rough features, whatever kind of file it is. */
  match: number;
}

const ROUGH_WEIGHTS: [WordFeature, number][] = [
  ["words", 0.7],
  ["titleWords", 0.5],
  ["fields", 1.5],
  ["titleFields", 0.5],
  ["likelihood", 0.4],
  ["definedWords", 0.5],
  ["nameWords", 0.5],
  ["definesName", 0.6],
];
const OTHER_KIND_SHARE = 0.5;

/** Every file that has a word of the question, in a rough order that decides which are looked at closely. */
export function matchingFiles({ files, question, terms }: Findings, scores: WordScores): MatchingFile[] {
  const weighted = ROUGH_WEIGHTS.map(([name, weight]) => ({
    of: scores[name],
    by: weight / (largest(scores[name]) || 1),
  }));
  const hasWord = new Uint8Array(files.length);
  for (const { inText, inNames, inFolders } of terms) {
    for (const postings of [inText, inNames, inFolders]) for (const file of postings.files) hasWord[file] = 1;
  }
  const mentioned = new Set(question.mentions.flatMap(({ parts }) => parts));
  const found: (MatchingFile & { order: number })[] = [];
  files.forEach(({ path, kind, termCount }, file) => {
    if (!hasWord[file] && !scores.definesSymbol[file] || termCount === 0) return;
    let match = 0;
    for (const { of, by } of weighted) match += of[file] * by;
    if (mentioned.size > 0 && mentioned.has(moduleOf(path).name)) {
      match += largest(question.mentions.map((mention) => mentionStrength(mention, path)));
    }
    found.push({ file, match, order: kind === "code" || kind === question.asksFor ? match : match * OTHER_KIND_SHARE });
  });
  return found.sort((a, b) => b.order - a.order || (files[a.file].path < files[b.file].path ? -1 : 1));
}
