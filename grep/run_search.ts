import { chooseJudge } from "../lib/judge/choose_judge.ts";
import type { Jev } from "../lib/jev/client.ts";
import { checkSearch, DEFAULTS, type SearchCodeOptions, SHORTLIST_TOKENS } from "./options.ts";
import { fit } from "./packet/fit.ts";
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

/** Ranks, judges and fits. An abort does not throw: the result is incomplete, and holds what was found so far. */
export async function runSearch(question: string, options: RunOptions): Promise<CodeResult> {
  checkSearch(question, options);
  const { root = ".", limit = DEFAULTS.limit, signal } = options;
  const allowed = (options.maxJevTokens ?? DEFAULTS.maxJevTokens) || Infinity;
  const maxJevTokens = options.walk ? allowed : Math.min(allowed, SHORTLIST_TOKENS);
  const maxRequests = options.maxRequests ?? DEFAULTS.maxRequests;
  const { judge, jev, mayFallBack, reason } = await chooseJudge({
    ...options,
    material: "code",
    maxJevTokens,
    maxRequests,
  });
  if (!jev) options.onOffline?.();

  const usage = jev?.usage ?? { inputTokens: 0, cachedInputTokens: 0, requests: 0, models: [] };
  const report: SearchReport = {
    judge,
    judgeReason: reason,
    incomplete: false,
    unjudged: 0,
    usage,
    notes: [],
    skipped: {},
    problems: [],
  };
  const onWarning = (message: string): void => void (report.notes.includes(message) || report.notes.push(message));
  const limits = { files: limit, tests: Math.min(limit, TEST_FILES) };
  const rankOptions = {
    ...options,
    onWarning,
    ...jev ? { files: Math.max(limit, JUDGED_FILES), tests: TEST_FILES + 1 } : limits,
  };
  let selection: Selection = { files: [], tests: [], choices: [] };
  let ranking: CodeRanking | undefined;
  try {
    ranking = await rankCode(question, root, rankOptions);
    selection = selectLocally(firstOf(ranking, limits));
    if (jev) {
      const { judgeCode } = await import("./judge/judge_code.ts");
      const judged = await judgeCode(jev, question, ranking, { ...rankOptions, limits, maxJevTokens });
      if (jev.failure && !mayFallBack && !signal?.aborted) throw jev.failure;
      const limitReached = jev.limitReached ?? (judged.ranShort ? "tokens" : undefined);
      const isJudged = usage.requests > 0 || judged.unjudged === 0;
      if (isJudged) selection = judged.selection;
      report.unjudged = judged.unjudged;
      // Rank stands in for Jev on a shortlist, but nothing stands in for the walk.
      report.incomplete = limitReached !== undefined || Boolean(options.walk && judged.unjudged);
      judged.notes.forEach(onWarning);
      explainUnjudged(report, jev, isJudged, limitReached);
    } else if (options.walk) {
      onWarning("--walk needs Jev, so the tree was only ranked.");
    }
  } catch (error) {
    if (!signal?.aborted) throw error;
  } finally {
    await jev?.close();
    options.progress?.("");
  }

  if (signal?.aborted) Object.assign(report, { incomplete: true, notes: ["Interrupted.", ...report.notes] });
  if (ranking) Object.assign(report, { skipped: ranking.walk.skipped, problems: ranking.walk.problems });
  return fit(question, ranking?.walk.root ?? root, selection, report, {
    maxOutputBytes: options.maxOutputBytes ?? DEFAULTS.maxOutputBytes,
    maxSourceBytes: options.maxSourceBytes ?? 0,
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

function explainUnjudged(
  report: SearchReport,
  jev: Jev,
  isJudged: boolean,
  limitReached?: "tokens" | "requests",
): void {
  const failure = jev.failure ?? jev.refusal;
  const causes = [
    failure && `Jev failed: ${failure.message}`,
    limitReached && `${limitReached === "tokens" ? "--max-jev-tokens" : "--max-requests"} was reached`,
  ].filter(Boolean).join("; ");
  if (!isJudged) Object.assign(report, { judge: "local", judgeReason: causes || "Jev had not answered" });
  else if (causes) report.notes.push(`${causes}. What is unjudged keeps its local rank, and was not rejected.`);
}
