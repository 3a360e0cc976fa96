import { usageError } from "../lib/io/failure.ts";
import type { Progress } from "../lib/io/progress.ts";
import type { JudgeName } from "../lib/settings/options.ts";
import type { WalkPolicy } from "../lib/tree/policy.ts";

/** The options of `searchCode`. Each is a flag of `jg`. */
export interface SearchCodeOptions extends WalkPolicy {
  /** The folder to search; the working folder unless given. */
  root?: string;
  /** The most files to return, not counting their tests; 10 unless given. */
  limit?: number;
  /** Who decides. `auto` sends code to Jev only after `jg auth`. JEVFETCH_JUDGE unless given, and then `auto`. */
  judge?: JudgeName;
  /** Also have Jev walk the tree from its root, to find code that shares no word with the question. */
  walk?: boolean;
  /** The size of the packet; 28,000 unless given, at least 256, or 0 for no limit. */
  maxOutputBytes?: number;
  /** The size of all source blocks together; no limit unless given. */
  maxSourceBytes?: number;
  /** Jev's tokens; 400,000 unless given, or 0 for no limit. Without `walk` a search takes at most 50,000. */
  maxJevTokens?: number;
  /** Requests to Jev, retries included; 1,000 unless given. */
  maxRequests?: number;
  /** Requests to Jev at once; 32 unless given. */
  concurrency?: number;
  /** False to neither read nor write the index, parses and Jev's answers. */
  cache?: boolean;
  /** Stops the search. */
  signal?: AbortSignal;
  /** Told what the search is doing. */
  progress?: Progress;
}

export const DEFAULTS = { limit: 10, maxOutputBytes: 28_000, maxJevTokens: 400_000, maxRequests: 1000 };
/** What a search without the walk may spend on Jev, all rounds counted. */
export const SHORTLIST_TOKENS = 50_000;
export const MIN_OUTPUT_BYTES = 256;
export const MAX_QUESTION_BYTES = 1_000_000;

const LEAST = { limit: 1, maxOutputBytes: 0, maxSourceBytes: 0, maxJevTokens: 0, maxRequests: 1, concurrency: 1 };

export function checkSearch(question: string, options: SearchCodeOptions): void {
  if (typeof question !== "string" || !question.trim()) throw usageError("The question is blank.");
  if (question.length > MAX_QUESTION_BYTES) throw usageError(`The question is over ${MAX_QUESTION_BYTES} characters.`);
  for (const [name, least] of Object.entries(LEAST)) {
    const value = options[name as keyof typeof LEAST];
    if (value !== undefined && !(Number.isInteger(value) && value >= least)) {
      throw usageError(`${name} takes a whole number of at least ${least}; not ${value}.`);
    }
  }
  if (options.maxOutputBytes && options.maxOutputBytes < MIN_OUTPUT_BYTES) {
    throw usageError(
      `The output limit must be 0 or at least ${MIN_OUTPUT_BYTES} bytes; not ${options.maxOutputBytes}.`,
    );
  }
  if (options.walk && (options.judge === "local" || options.judge === "words")) {
    throw usageError(`The walk needs Jev, so it cannot go with the judge ${options.judge}.`);
  }
}
