import { usageError } from "../lib/io/failure.ts";
import type { Expect } from "../lib/rank/expect.ts";
import { checkOptions, type CommonOptions } from "../lib/settings/options.ts";
import type { WalkPolicy } from "../lib/tree/policy.ts";

/** The options of `searchCode`. Each is a flag of `jg`. */
export interface SearchCodeOptions extends CommonOptions, WalkPolicy {
  /** Words, phrases and identifiers that the answer may hold, matched in any naming style. */
  expect?: Expect;
  /** Regular expressions, as for ripgrep with smart case. Every match is returned or counted. */
  patterns?: string[];
  /** The folder or file to search; the working folder unless given. */
  root?: string;
  /** How many files to return, not counting their tests. Unless given, those that are worth their bytes. */
  limit?: number;
  /** Also have Jev walk the tree from its root, to find code that shares no word with the question. */
  walk?: boolean;
  /** The size of the packet: at least 256, or 0 for no limit. Unless given it suits the question, up to 28,000. */
  maxOutputBytes?: number;
  /** The size of all source blocks and matching lines together; no limit unless given. */
  maxSourceBytes?: number;
  /** Requests to Jev, retries included; 1,000 unless given. */
  maxRequests?: number;
}

export const DEFAULTS = { limit: 10, maxOutputBytes: 28_000, maxJevTokens: 400_000, maxRequests: 1000 };
/** What a search without the walk may spend on Jev, all rounds counted. */
export const SHORTLIST_TOKENS = 50_000;
export const MIN_OUTPUT_BYTES = 256;
export const MAX_QUESTION_BYTES = 1_000_000;
const MAX_PATTERN_CHARACTERS = 4000;

export function checkSearch(question: string, options: SearchCodeOptions): void {
  const { patterns = [] } = options;
  if (!Array.isArray(patterns) || patterns.some((pattern) => typeof pattern !== "string" || !pattern)) {
    throw usageError((spell) => `${spell("patterns")} takes regular expressions, none of them empty.`);
  }
  if (patterns.join("").length > MAX_PATTERN_CHARACTERS) {
    throw usageError((spell) => `${spell("patterns")} takes at most ${MAX_PATTERN_CHARACTERS} characters in all.`);
  }
  if (typeof question !== "string" || !question.trim() && !patterns.length) throw usageError("The question is blank.");
  if (!question.trim() && (options.judge === "jev" || options.walk)) {
    throw usageError("Jev needs a question to judge by.");
  }
  if (question.length > MAX_QUESTION_BYTES) throw usageError(`The question is over ${MAX_QUESTION_BYTES} characters.`);
  checkOptions(options, { limit: 1, maxOutputBytes: 0, maxSourceBytes: 0, maxRequests: 1 });
  const { maxOutputBytes: bytes, walk, judge } = options;
  if (bytes && bytes < MIN_OUTPUT_BYTES) {
    throw usageError((spell) => `${spell("maxOutputBytes")} takes 0 or at least ${MIN_OUTPUT_BYTES}; not ${bytes}.`);
  }
  if (walk && (judge === "local" || judge === "words")) {
    throw usageError((spell) => `${spell("walk")} needs Jev, so it cannot go with the judge ${judge}.`);
  }
}
