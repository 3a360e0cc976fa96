import type { CodeIndex } from "../../lib/tree/index/code_index.ts";
import { wholeTerm } from "../../lib/tree/index/code_terms.ts";
import { isCode, moduleOf } from "../../lib/tree/index/file_kind.ts";
import { type MatchingFile, matchingFiles } from "./matching_files.ts";
import { fileFeatures } from "./file_features.ts";
import { type Findings, lookUp } from "./look_up.ts";
import { type Features, scoreOf } from "../../lib/rank/linear_model.ts";
import type { Question } from "./question.ts";
import { FILE_WEIGHTS } from "./weights.ts";
import { wordScores } from "./word_scores.ts";

/** A file of the index, and its place in a ranking. */
export interface ScoredFile {
  file: number;
  score: number;
  /** Only for the files that were looked at closely. */
  features?: Features;
}

/** The order of the files, found without reading any. */
export interface FileRanking {
  findings: Findings;
  /** Every file that has a word of the question, the best first. */
  files: ScoredFile[];
  /** The tests among them, the best for the code found first. */
  tests: ScoredFile[];
}

const CLOSE_FILES = 70;
/** Puts the kind of file that was asked for in so many words ahead of code that matches as well. */
const ASKED_KIND_BONUS = 3;
const TESTED_FILES = 5, CLOSE_TESTS = 300;

export function rankFiles(question: Question, index: CodeIndex): FileRanking {
  const findings = lookUp(question, index);
  const scores = wordScores(findings);
  const all = matchingFiles(findings, scores);
  const close = all.slice(0, CLOSE_FILES).map(({ file }) => file);
  const best = fileFeatures(findings, index, scores, close, all).map((features, at) => {
    const file = close[at];
    const bonus = index.files[file].kind === question.asksFor ? ASKED_KIND_BONUS : 0;
    return { file, features, score: scoreOf(features, FILE_WEIGHTS, question.reportness) + bonus };
  }).sort((a, b) => b.score - a.score);
  const rest = all.slice(CLOSE_FILES).map(({ file }) => ({ file, score: best.at(-1)!.score }));
  return { findings, files: [...best, ...rest], tests: rankTests(index, best, all) };
}

/** A test counts by its own match, and more if it is named after one of the best files. */
function rankTests({ files }: CodeIndex, best: ScoredFile[], all: MatchingFile[]): ScoredFile[] {
  const nameOf = (file: number): string =>
    wholeTerm(moduleOf(files[file].path).name.replace(/^tests?_|[._-]?(?:tests?|spec)$/i, ""));
  const tested = best.filter(({ file }) => files[file].kind !== "test").slice(0, TESTED_FILES).map(({ file }) =>
    nameOf(file)
  );
  return all.filter(({ file }) => files[file].kind === "test" && isCode(files[file].path)).slice(0, CLOSE_TESTS)
    .map(({ file, match }) => {
      const place = tested.indexOf(nameOf(file));
      return { file, score: match * (place < 0 ? 1 : 1 + 1 / (1 + place)) };
    }).sort((a, b) => b.score - a.score);
}
