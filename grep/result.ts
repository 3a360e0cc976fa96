import type { JevUsage } from "../lib/jev/client.ts";
import type { LineRange } from "./parse/outline.ts";
import type { WalkReport } from "../lib/tree/policy.ts";

export type { LineRange };

/** What a file is to the question. Roles are estimates. */
export type Role = "implementation" | "caller" | "test" | "fixture" | "helper";

/** A declaration that is worth reading, and whose source is not shown whole. */
export interface Lead extends LineRange {
  /** Qualified, as in `Class.method`. */
  name: string;
}

/** Whole lines of a file, word for word. */
export interface SourceBlock extends LineRange {
  /** The lines, joined by `\n`. */
  text: string;
}

/** One line that matches, outside any source block. */
export interface Match {
  /** Relative to the root, with `/`. */
  path: string;
  /** Counted from 1. */
  line: number;
  /** The line. One of over 200 characters is cut around the match, with `…` at each cut. */
  text: string;
  /** The declaration that holds it, as in `Class.method`. */
  declaration?: string;
}

/** A file that answers the question. */
export interface CodeFile {
  /** Relative to the root, with `/`. */
  path: string;
  /** Empty if the role is uncertain, as it is for weak matches, documents and settings. */
  roles: Role[];
  /** In line order. */
  leads: Lead[];
  /** In line order. */
  blocks: SourceBlock[];
}

/** A declaration that answers the question. */
export interface CodeDeclaration extends Lead {
  /** Relative to the root, with `/`. */
  path: string;
  /** Jev's probability that it does. Absent if Jev did not judge it. */
  probability?: number;
}

/** How a search went, apart from what it found. */
export interface SearchReport extends WalkReport {
  /** Who decided. Only `jev` verifies; the others rank. */
  judge: "jev" | "local" | "words";
  /** Why `auto` did not use Jev, or fell back from it. */
  judgeReason?: string;
  /** Whether an interrupt, a limit on Jev or a failed walk ended the search early. What is missing is then unknown. */
  incomplete: boolean;
  /** Declarations, files and folders that Jev should have judged and did not. None of them counts as rejected. */
  unjudged: number;
  /** What was asked of Jev; all zero without it. */
  usage: JevUsage;
  /** The guesses, and the key words of the question, that no searched file has. */
  missing: string[];
  /** How the search could be asked better. */
  hint?: string;
  /** Anything degraded, and what to try next, in sentences. */
  notes: string[];
}

/** What `searchCode` returns and `jg --json` prints. */
export interface CodeResult extends SearchReport {
  /** The best first. */
  files: CodeFile[];
  /** Tests that use the code found. They are not in `files`, and do not count against `limit`. */
  tests: CodeFile[];
  /** Matching lines outside the source blocks, by file in the order of `files` and `tests`, and then by line. */
  matches: Match[];
  /** The declarations of `files`, the best first. */
  declarations: CodeDeclaration[];
  /** Each AGENTS.md in the root or in a folder above a returned file. */
  agentsFiles: string[];
  /** A shell command, to be run in the root, for the best test file. It has not been run. */
  testCommand?: string;
  /** What the limits left out. Every line that a pattern matches is in a block, in `matches`, or counted here. */
  omitted: { source: number; leads: number; matches: number; files: number; tests: number };
  /** The limit that the packet keeps to; 0 for none. */
  maxOutputBytes: number;
  /** The number of files that was asked for, if one was. */
  limit?: number;
}
