import { usageError } from "../lib/io/failure.ts";
import { checkOptions, type CommonOptions } from "../lib/settings/options.ts";
import type { WalkPolicy } from "../lib/tree/policy.ts";

/** The options of `searchCode`. Each is a flag of `jg`. */
export interface SearchCodeOptions extends CommonOptions, WalkPolicy {
  /** The folder to search; the working folder unless given. */
  root?: string;
  /** The most files to return, not counting their tests; 10 unless given. */
  limit?: number;
  /** Also have Jev walk the tree from its root, to find code that shares no word with the question. */
  walk?: boolean;
  /** The size of the packet; 28,000 unless given, at least 256, or 0 for no limit. */
  maxOutputBytes?: number;
  /** The size of all source blocks together; no limit unless given. */
  maxSourceBytes?: number;
  /** Requests to Jev, retries included; 1,000 unless given. */
  maxRequests?: number;
}

export const DEFAULTS = { limit: 10, maxOutputBytes: 28_000, maxJevTokens: 400_000, maxRequests: 1000 };
/** What a search without the walk may spend on Jev, all rounds counted. */
export const SHORTLIST_TOKENS = 50_000;
export const MIN_OUTPUT_BYTES = 256;
export const MAX_QUESTION_BYTES = 1_000_000;

export function checkSearch(question: string, options: SearchCodeOptions): void {
  if (typeof question !== "string" || !question.trim()) throw usageError("The question is blank.");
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
