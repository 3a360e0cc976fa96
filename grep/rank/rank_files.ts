import { type Features, scoreOf } from "../../lib/rank/linear_model.ts";
import type { CodeIndex } from "../../lib/tree/index/code_index.ts";
import { fileFeatures } from "./file_features.ts";
import type { Findings } from "./look_up.ts";
import { matchingFiles } from "./matching_files.ts";
import { FILE_WEIGHTS } from "./weights.ts";
import { type WordScores, wordScores } from "./word_scores.ts";

/** A file of the index, and its place in a ranking. */
export interface ScoredFile {
  file: number;
  path: string;
  score: number;
  /** Only for the files that were looked at closely. */
  features?: Features;
}

const CLOSE_FILES = 70;
/** Room for tests, later shortlists and files that turn out to be unreadable. */
const SPARE_FILES = 1500;
const SECONDARY_GAP = 5;
/** Puts the kind of file that was asked for in so many words ahead of code that matches as well. */
const ASKED_KIND_BONUS = 3;

/** Files that have a word of the question or a needle, the best first: well over `wanted`, and all with exact matches. None is read. */
export function rankFiles(findings: Findings, index: CodeIndex, wanted: number): ScoredFile[] {
  const { question, files } = findings;
  const scores = wordScores(findings);
  const { order, match } = matchingFiles(findings, scores, wanted + SPARE_FILES);
  const close = order.slice(0, CLOSE_FILES);
  const best = fileFeatures(findings, index, scores, close, match).map((features, at) => {
    const file = close[at], { path, kind } = files[file];
    const bonus = kind === question.asksFor ? ASKED_KIND_BONUS : 0;
    return { file, path, features, score: scoreOf(features, FILE_WEIGHTS, question.reportness) + bonus };
  }).sort((a, b) => b.score - a.score);
  const rest = order.slice(CLOSE_FILES).map((file) => ({ file, path: files[file].path, score: best.at(-1)!.score }));
  return inTiers([...best, ...rest], findings, scores);
}

/**
 * Two rules that no score overrides. Files with a literal of a short question come first, whatever their kind. Then,
 * within either part, vendored, generated, lock and translation files come last, unless the question names them.
 */
function inTiers(ranked: ScoredFile[], { question, files }: Findings, { literals }: WordScores): ScoredFile[] {
  const hasLiteral = ({ file }: ScoredFile): boolean => literals[file] > 0 && question.reportness < 0.5;
  const isSecondary = ({ file, features }: ScoredFile): boolean =>
    Boolean(files[file].secondary) && !features?.pathMentioned && !features?.inStackTrace;
  const tiers: ScoredFile[][] = [[], [], [], []];
  for (const one of ranked) tiers[(hasLiteral(one) ? 0 : 2) + Number(isSecondary(one))].push(one);
  // A file's score is a feature of its declarations and lines, so each tier must start below the one before.
  let ceiling = Infinity;
  for (const [at, tier] of tiers.entries()) {
    if (!tier.length) continue;
    const drop = Math.max(0, tier[0].score - ceiling + (at % 2 ? SECONDARY_GAP : 0));
    for (const one of tier) one.score -= drop;
    ceiling = tier[0].score - 1;
  }
  return tiers.flat();
}
