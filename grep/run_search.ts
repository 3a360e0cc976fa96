import { Judge } from "../lib/judge/judge.ts";
import { parseExpect } from "../lib/rank/expect.ts";
import { checkSearch, DEFAULTS, type SearchCodeOptions, SHORTLIST_TOKENS } from "./options.ts";
import { fit } from "./packet/fit.ts";
import { exactMatchesWanted, gather } from "./packet/gather.ts";
import { wholePacket } from "./packet/render.ts";
import { type CodeRanking, rankCode } from "./rank/rank_code.ts";
import type { CodeResult, SearchReport } from "./result.ts";
import { type Selection, selectLocally } from "./select/selection.ts";

/** What the command line adds to a search. */
export interface RunOptions extends SearchCodeOptions {
  /** The form of output that must fit `maxOutputBytes`; the packet unless given. */
  render?(result: CodeResult): string;
  /** Called, before any file is read, if the search will not need the network. */
  onOffline?(): void;
}

const JUDGED_FILES = 25;
const TEST_FILES = 2;
const HINT = `Tip: add --expect "words, names, phrases" that the code may hold.`;

/** Ranks, judges and fits. An abort does not throw: the result is incomplete, and holds what was found so far. */
export async function runSearch(question: string, options: RunOptions): Promise<CodeResult> {
  checkSearch(question, options);
  const { root = ".", limit = DEFAULTS.limit, signal } = options;
  const allowed = (options.maxJevTokens ?? DEFAULTS.maxJevTokens) || Infinity;
  const maxJevTokens = options.walk ? allowed : Math.min(allowed, SHORTLIST_TOKENS);
  const maxRequests = options.maxRequests ?? DEFAULTS.maxRequests;
  const guesses = parseExpect(options.expect), { patterns = [] } = options;
  const compiledPatterns = patterns.length ? (await import("./match/patterns.ts")).compilePatterns(patterns) : [];
  const isListing = !question.trim();
  const asked = { ...options, maxJevTokens, maxRequests, judge: isListing ? "local" as const : options.judge };
  const judge = await Judge.open(question, asked, "code");
  const usesJev = judge.takes();
  if (!usesJev) options.onOffline?.();

  const notes: string[] = [];
  // A listing reads only as many files as it has room for the matches of.
  const limits = isListing
    ? { files: options.limit ?? 1, tests: 0 }
    : { files: limit, tests: Math.min(limit, TEST_FILES) };
  const rankOptions = {
    ...options,
    guesses,
    onlyLikely: !usesJev && !options.limit,
    compiledPatterns,
    exactMatches: exactMatchesWanted(options, isListing),
    ...usesJev ? { files: Math.max(limit, JUDGED_FILES), tests: TEST_FILES + 1 } : limits,
  };
  let selection: Selection = { files: [], tests: [], choices: [] };
  let ranking: CodeRanking | undefined;
  try {
    ranking = await rankCode(question, root, rankOptions);
    if (ranking.onlySecondary.length) {
      notes.push(`Only in vendored, generated, lock or translation files: ${ranking.onlySecondary.join(", ")}`);
    }
    selection = selectLocally(firstOf(ranking, limits));
    if (usesJev) {
      const { judgeCode } = await import("./judge/judge_code.ts");
      const judged = await judgeCode(judge, ranking, { ...rankOptions, limits, maxJevTokens });
      if (judge.report("item", { partial: true }).judge === "jev") selection = judged.selection;
      notes.push(...judged.notes);
    } else if (options.walk) {
      notes.push("--walk needs Jev, so the tree was only ranked.");
    }
  } catch (error) {
    if (!signal?.aborted) throw error;
  } finally {
    await judge.close();
    options.progress?.("");
  }

  const { judge: decided, reason, unjudged, limitReached, usage } = judge.report("item", { partial: true });
  if (decided === "jev" && reason) {
    notes.push(`${reason}. What is unjudged keeps its local rank, and was not rejected.`);
  }
  const report: SearchReport = {
    judge: decided,
    judgeReason: decided === "jev" ? undefined : reason,
    // Rank stands in for Jev on a shortlist unless Jev was demanded, but nothing stands in for the walk.
    incomplete: Boolean(signal?.aborted || limitReached || unjudged && (options.walk || judge.isDemanded)),
    unjudged,
    usage,
    missing: ranking?.missing ?? [],
    hint: decided === "jev" || guesses.length || patterns.length ? undefined : HINT,
    notes: signal?.aborted ? ["Interrupted.", ...notes] : notes,
    skipped: ranking?.walk.skipped ?? {},
    problems: ranking?.walk.problems ?? [],
  };
  return fit(gather(ranking, selection, { isJudged: decided === "jev", isListing }, options), report, {
    maxOutputBytes: (options.maxOutputBytes ?? DEFAULTS.maxOutputBytes) || Infinity,
    maxSourceBytes: options.maxSourceBytes || Infinity,
    limit: options.limit,
    render: options.render ?? wholePacket,
  });
}

/** The part of a ranking that is shown when Jev has no say. */
function firstOf(ranking: CodeRanking, limits: { files: number; tests: number }): CodeRanking {
  const files = ranking.files.slice(0, limits.files);
  const paths = new Set(files.map(({ path }) => path));
  const declarations = ranking.declarations.filter(({ path }) => paths.has(path));
  return { ...ranking, files, declarations, tests: ranking.tests.slice(0, limits.tests) };
}
