import type { IndexOptions } from "../../lib/tree/index/current_records.ts";
import type { FileKind } from "../../lib/tree/index/file_kind.ts";
import { type Declaration, declarationsOf, type ParseOptions } from "../parse/declarations.ts";
import { noteUnread } from "../../lib/tree/policy.ts";
import { readSource } from "../../lib/tree/read_source.ts";
import { type Walk, walk } from "../../lib/tree/walk.ts";
import { declarationFeatures, hasWord } from "./declaration_features.ts";
import { scoreOf } from "../../lib/rank/linear_model.ts";
import { withIndex } from "../../lib/tree/index/with_index.ts";
import { readQuestion } from "./question.ts";
import { type FileRanking, rankFiles, type ScoredFile } from "./rank_files.ts";
import { DECLARATION_WEIGHTS } from "./weights.ts";

/** A declaration and how well it answers the question. */
export interface RankedDeclaration extends Declaration {
  path: string;
  /** From 0 to 1, where 1 is the best of its shortlist and 0 means that it has no word of the question. */
  score: number;
}

/** A file of a shortlist. */
export interface RankedFile {
  /** Relative to the root, with `/`. */
  path: string;
  /** As `readSource` gives it. */
  text: string;
  kind: FileKind;
  /** All of them, in line order. */
  declarations: RankedDeclaration[];
}

/** Some files, read and parsed. No file is in two lists. */
export interface Shortlist {
  /** The best first. */
  files: RankedFile[];
  /** The matching declarations of `files`, the best first, and at most `declarationsPerFile` of any one file. */
  declarations: RankedDeclaration[];
  /** The best tests of the code found. */
  tests: RankedFile[];
}

/** The first shortlist of a search. It is empty if no word of the question occurs under the root. */
export interface CodeRanking extends Shortlist {
  /** The eligible files, and all that was skipped or could not be read, whether by name or by content. */
  walk: Walk;
  /** The files that rank after those given so far. Empty at the end. */
  next(): Promise<Shortlist>;
}

/** A policy, and the size of each shortlist. */
export interface RankOptions extends IndexOptions, ParseOptions {
  /** Default 10. */
  files?: number;
  /** Default 2. */
  tests?: number;
  /** Default 6. */
  declarationsPerFile?: number;
}

/** Ranks the files under `root`, and their declarations, for a question or a whole bug report. */
export async function rankCode(question: string, root: string, options: RankOptions = {}): Promise<CodeRanking> {
  const walked = await walk(root, options);
  const { ranking, unread } = await withIndex(
    walked,
    options,
    (index, unread) => ({ ranking: rankFiles(readQuestion(question), index), unread }),
  );
  Object.assign(walked.skipped, unread.skipped);
  walked.problems = walked.problems.concat(unread.problems);
  const given = new Set<number>();

  async function take(ranked: ScoredFile[], count: number): Promise<(ScoredFile & { text: string })[]> {
    const taken = [];
    for (const scored of ranked) {
      if (taken.length >= count) break;
      if (given.has(scored.file)) continue;
      given.add(scored.file);
      const { path } = ranking.findings.files[scored.file];
      const { text, reason } = await readSource(walked.root, path, options);
      if (reason) noteUnread(walked, path, reason);
      else taken.push({ ...scored, text });
    }
    return taken;
  }

  async function next(): Promise<Shortlist> {
    options.signal?.throwIfAborted();
    options.progress?.("Reading the best files");
    const files = await withDeclarations(ranking, await take(ranking.files, options.files ?? 10), options);
    const tests = await withDeclarations(ranking, await take(ranking.tests, options.tests ?? 2), options);
    const bestFirst = (all: RankedDeclaration[]): RankedDeclaration[] =>
      all.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
    const declarations = files.flatMap((file) =>
      bestFirst(file.declarations).slice(0, options.declarationsPerFile ?? 6)
    );
    return { files, tests, declarations: bestFirst(declarations) };
  }

  return { ...await next(), walk: walked, next };
}

async function withDeclarations(
  { findings }: FileRanking,
  read: (ScoredFile & { text: string })[],
  options: ParseOptions,
): Promise<RankedFile[]> {
  const files = read.map((one) => ({ ...one, ...findings.files[one.file] }));
  const declarations = await declarationsOf(files, options);
  const features = declarationFeatures(
    findings,
    files.map((file, at) => ({ ...file, declarations: declarations[at] })),
  );
  const scores = features.map((rows) =>
    rows.map((row) => hasWord(row) ? scoreOf(row, DECLARATION_WEIGHTS, findings.question.reportness) : -Infinity)
  );
  const best = scores.flat().reduce((best, score) => Math.max(best, score), -Number.MAX_VALUE);
  return files.map(({ path, text, kind }, place) => ({
    path,
    text,
    kind,
    declarations: declarations[place].map((one, at) => ({ ...one, path, score: Math.exp(scores[place][at] - best) })),
  }));
}
