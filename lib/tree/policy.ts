import { usageError } from "../io/failure.ts";

/** Which files are searched. Each switch lifts only its own category. */
export interface WalkPolicy {
  /** Also search names that start with a dot, where git does not track them. */
  hidden?: boolean;
  /** Also search what git's ignore rules and `.ignore` files leave out. */
  noIgnore?: boolean;
  /** Also search the dependency and build folders that git does not track. */
  includeDependencies?: boolean;
  /** Also search credential files and private keys. */
  includeSensitive?: boolean;
  /** Patterns in gitignore syntax, relative to the root, to leave out. */
  exclude?: string[];
}

/** Why a path was left out. */
export type SkipReason =
  | "protected"
  | "hidden"
  | "sensitive_name"
  | "symlink"
  | "special_file"
  | "dependency"
  | "worktree"
  | "ignored"
  | "exclude_pattern"
  | "binary"
  | "private_key";

/** A path that should have been searched and could not be. */
export interface Problem {
  /** Relative to the root; a folder's ends in `/`. */
  path: string;
  /** `too_large` is over 16 MiB. */
  kind: "unreadable" | "too_large";
}

/** What a search left out. A skipped folder counts once. */
export interface WalkReport {
  /** How many paths were left out for each reason. */
  skipped: Partial<Record<SkipReason, number>>;
  /** What could not be searched. */
  problems: Problem[];
}

export const MAX_FILE_BYTES: number = 16 * 1024 * 1024;

/** Other people's code and tools' state. */
export const DEPENDENCY_FOLDERS: ReadonlySet<string> = new Set(
  ["node_modules", "vendor", "venv", ".venv", ".tox", "__pycache__", ".next", ".nuxt", ".turbo"],
);

/** Usually output, but also plain words that source folders are named by. */
export const OUTPUT_FOLDERS: ReadonlySet<string> = new Set(["dist", "build", "coverage", "target"]);

const REFUSED_PATTERNS: [RegExp, string][] = [
  [/^\s*$/, "is blank"],
  [/[\r\n]/, "holds a line break"],
  [/^!/, "starts with !, but an exclusion cannot bring files back; write \\! for a name that starts with it"],
  [/^#/, "starts with #, which makes it a comment; write \\# for a name that starts with it"],
  [/(?<!\\)(?:\\\\)*\\$/, "ends in a backslash that escapes nothing"],
];

/** Refuses an exclude pattern that gitignore syntax would silently read as something else. */
export function checkExcludePattern(pattern: string): void {
  const refusal = REFUSED_PATTERNS.find(([form]) => form.test(pattern));
  if (refusal) throw usageError(`The exclude pattern ${JSON.stringify(pattern)} ${refusal[1]}.`);
}

/** Why a listed file gave no text. `gone` means that it was removed or replaced since it was listed. */
export type UnreadReason = "binary" | "private_key" | "unreadable" | "gone";

export function noteUnread(report: WalkReport, path: string, reason: UnreadReason): void {
  if (reason === "unreadable") report.problems.push({ path, kind: reason });
  else if (reason !== "gone") report.skipped[reason] = (report.skipped[reason] ?? 0) + 1;
}
