import { type IndexOptions, isSettled } from "../../lib/tree/index/current_records.ts";
import { withIndex } from "../../lib/tree/index/with_index.ts";
import type { WalkReport } from "../../lib/tree/policy.ts";
import type { Walk } from "../../lib/tree/walk.ts";
import { readQuestion } from "./question.ts";
import { type FileRanking, rankFiles } from "./rank_files.ts";

/** The order of the walked files, and what reading them left out. It may be shared, so leave it unchanged. */
export interface RankedWalk {
  ranking: FileRanking;
  unread: WalkReport;
}

/** A long-lived process is often asked again, with another limit or judge. One ranking can hold many megabytes. */
const MAX_REMEMBERED = 4;
const remembered: { key: string; files: Walk["files"]; result: RankedWalk }[] = [];

/** Ranks the walked files through their index, unless this question was just asked of the very same files. */
export async function rankWalked(question: string, walked: Walk, options: IndexOptions): Promise<RankedWalk> {
  const key = JSON.stringify([walked.root, question, Boolean(options.includeSensitive)]);
  const mayShare = options.cache !== false && walked.files.every(isSettled);
  const isSame = (files: Walk["files"]): boolean =>
    files.length === walked.files.length &&
    files.every(({ path, stamp }, at) => stamp === walked.files[at].stamp && path === walked.files[at].path);
  const known = mayShare && remembered.find((one) => one.key === key && isSame(one.files));
  if (known) return known.result;
  const result = await withIndex(
    walked,
    options,
    (index, unread) => ({ ranking: rankFiles(readQuestion(question), index), unread }),
  );
  // A file that could not be read may be readable next time.
  if (mayShare && result.unread.problems.length === 0) remembered.unshift({ key, files: walked.files, result });
  remembered.splice(MAX_REMEMBERED);
  return result;
}
