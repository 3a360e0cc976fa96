import { linesOf } from "../../lib/text/lines.ts";
import type { CodeIndex } from "../../lib/tree/index/code_index.ts";
import type { IndexOptions } from "../../lib/tree/index/current_records.ts";
import type { Walk } from "../../lib/tree/listing.ts";
import { pace } from "../../lib/tree/pace.ts";
import { noteUnread } from "../../lib/tree/policy.ts";
import { readSource } from "../../lib/tree/read_source.ts";
import { withTree } from "../../lib/tree/with_tree.ts";
import { findNeedles, type Sightings } from "../match/find_needles.ts";
import { exactLines } from "../match/needle.ts";
import type { Pattern } from "../match/patterns.ts";
import { type Findings, lookUp } from "./look_up.ts";
import { readQuestion, withGuesses } from "./question.ts";
import { rankFiles, type ScoredFile } from "./rank_files.ts";
import { byDeclarations, rankWithin, type ReadFile } from "./rank_within.ts";
import type { RankedDeclaration, RankedFile } from "./ranked.ts";
import { testsUsing } from "./related_tests.ts";

export type { RankedDeclaration, RankedFile };

/** Some files, read and parsed. No file is in two lists. */
export interface Shortlist {
  /** The best first. */
  files: RankedFile[];
  /** The matching declarations of `files`, the best first, and at most `declarationsPerFile` of any one file. */
  declarations: RankedDeclaration[];
  /** The best tests that use the best declarations. */
  tests: RankedFile[];
}

type Absent = Omit<Sightings, "needles">;

/** The first shortlist of a search. It is empty if nothing that was asked for occurs under the root. */
export interface CodeRanking extends Shortlist, Absent {
  /** The eligible files, and all that was skipped or could not be read, whether by name or by content. */
  walk: Walk;
  findings: Findings;
  /** The files that rank at all, the best first. */
  order: ScoredFile[];
  /** All the test files that use the best declarations, whichever list has them. The best come first. */
  testPaths: string[];
  /** Files after `files` that have exact matches, or a guess that none of those has. */
  further: RankedFile[];
  /** How many exact matches each file has, by path. */
  exactCounts: Map<string, number>;
  /** The files that rank after those given so far. Empty at the end. */
  next(): Promise<Shortlist>;
}

/** A policy, what the caller knows, and the size of each shortlist. */
export interface RankOptions extends IndexOptions {
  guesses?: string[];
  compiledPatterns?: Pattern[];
  /** Default 10. */
  files?: number;
  /** Whether `files` may be fewer, when the rest are far behind. Reading and parsing them is most of a search's time. */
  onlyLikely?: boolean;
  /** Default 2. */
  tests?: number;
  /** Default 6. */
  declarationsPerFile?: number;
  /** `further` files are read until all together have this many exact matches. With 0, the default, there are none. */
  exactMatches?: number;
}

/** Tests are sought for the declarations that score at least this. */
const TESTED_FROM = 0.3, MAX_TESTED = 3;
/** In logits behind the best file. */
const LIKELY_WITHIN = 4.5, LEAST_LIKELY = 4;
const MAX_GUESSED_FILES = 3;

/** Ranks the files under `root`, their declarations and their lines, for a question or a whole bug report. */
export async function rankCode(question: string, root: string, options: RankOptions = {}): Promise<CodeRanking> {
  return await withTree(root, options, async (index, walked) => {
    const { findings, ...absent } = await consult(question, walked.root, index, options);
    const order = rankFiles(findings, index, options.files ?? 10);
    const given = new Set<number>();

    async function take(ranked: ScoredFile[], count: number, sizeOf = (_: ScoredFile) => 1): Promise<ReadFile[]> {
      const taken: ReadFile[] = [];
      for (let at = 0; at < ranked.length && count > 0; at++) {
        const scored = ranked[at];
        if (given.has(scored.file)) continue;
        given.add(scored.file);
        options.signal?.throwIfAborted();
        const read = await readSource(walked.root, scored.path, options);
        if (read.reason) noteUnread(walked, scored.path, read.reason);
        else count -= sizeOf(taken[taken.push({ ...scored, ...read }) - 1]);
      }
      return taken;
    }

    function shortlist(files: RankedFile[]): Shortlist {
      const bestFirst = (all: RankedDeclaration[]): RankedDeclaration[] =>
        all.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
      const best = files.flatMap((file) => bestFirst(file.declarations).slice(0, options.declarationsPerFile ?? 6));
      return { files, tests: [], declarations: bestFirst(best) };
    }

    options.progress?.("Reading the best files");
    const exactCounts = new Map(
      [...new Set(findings.needles.flatMap(({ isExact, files }) => isExact ? files : []))]
        .map((file) => [index.files[file].path, exactLines(findings.needles, file).length]),
    );
    const exactIn = ({ path }: ScoredFile): number => exactCounts.get(path) ?? 0;
    const best = await take(options.onlyLikely ? likelyOf(order, findings) : order, options.files ?? 10);
    const stillWanted = best.reduce((count, one) => count - exactIn(one), options.exactMatches ?? 0);
    const exact = await take(exactCounts.size ? order.filter(exactIn) : [], stillWanted, exactIn);
    const guessed = await take(
      options.exactMatches ? holdingUnseenGuesses(findings, order, given) : [],
      MAX_GUESSED_FILES,
    );
    const ranked = rankWithin(findings, [...best, ...exact, ...guessed]);
    const first = shortlist(byDeclarations(ranked.slice(0, best.length), best, findings));
    const tested = first.declarations.filter(({ score }) => score >= TESTED_FROM).slice(0, MAX_TESTED);
    const using = testsUsing(tested, order, index);
    return {
      ...first,
      testPaths: using.map(({ path }) => path),
      tests: rankWithin(findings, await take(using, options.tests ?? 2)),
      further: ranked.slice(best.length),
      walk: walked,
      findings,
      order,
      exactCounts,
      ...absent,
      next: async () => shortlist(rankWithin(findings, await take(order, options.files ?? 10))),
    };
  });
}

/** Looks up the question, and what the caller knows, in the index. */
async function consult(
  written: string,
  root: string,
  index: CodeIndex,
  options: RankOptions,
): Promise<Absent & { findings: Findings }> {
  const question = readQuestion(written);
  const pause = pace(options.signal, () => options.progress?.("Matching"));
  const { needles, ...absent } = await findNeedles(
    { ...question, guesses: options.guesses ?? [], patterns: options.compiledPatterns ?? [] },
    index,
    async (file) => {
      await pause();
      return linesOf((await readSource(root, index.files[file].path, options)).text ?? "");
    },
  );
  // A guess that the tree lacks adds none of its words, and so changes nothing.
  const found = needles.filter(({ kind }) => kind === "guess").map(({ text }) => text);
  return {
    findings: lookUp(withGuesses(question, found), needles, index),
    ...absent,
  };
}

/** For each guess that no file given so far has, its best file. The rarest guess comes first. */
function holdingUnseenGuesses({ needles }: Findings, order: ScoredFile[], given: Set<number>): ScoredFile[] {
  return needles.filter(({ kind, files }) => kind === "guess" && !files.some((file) => given.has(file)))
    .sort((a, b) => a.lineCount - b.lineCount)
    .flatMap((needle) => order.find(({ file }) => needle.linesIn(file).length) ?? []);
}

/** A bug report is too hard to place for any file to be ruled out. */
function likelyOf(order: ScoredFile[], { question }: Findings): ScoredFile[] {
  if (question.reportness >= 0.5) return order;
  return order.filter(({ score }, at) => at < LEAST_LIKELY || score >= order[0].score - LIKELY_WITHIN);
}
