import { describeFlags, type FlagTable, type FlagValues } from "../lib/cli/flags.ts";
import type { WalkPolicy } from "../lib/tree/policy.ts";

const POLICY_FLAGS = {
  "hidden": { type: "switch", help: "Also search untracked names that start with a dot" },
  "no-ignore": { type: "switch", help: "Also search what .gitignore and .ignore leave out" },
  "include-dependencies": {
    type: "switch",
    help: "Also search untracked node_modules, vendor, build output and the like",
  },
  "include-sensitive": { type: "switch", help: "Also search credential files and private keys (jg only)" },
  "exclude": { type: "texts", value: "PATTERN", help: "Skip these paths, written as in .gitignore; repeatable" },
} as const satisfies FlagTable;

export const SEARCH_FLAGS = {
  "expect": {
    type: "texts",
    value: "WORDS",
    help: "Words, names and phrases that the answer may hold, with commas between",
  },
  "regexp": {
    type: "texts",
    short: "e",
    value: "REGEX",
    help: "Also print or count every matching line; repeatable, smart case",
  },
  "refs": { type: "text", value: "NAME", help: "List a name's definitions and every use, with its function" },
  "show": { type: "text", value: "NAME", help: "Print a declaration whole: NAME, Class.method or FILE:LINE" },
  "outline": { type: "switch", help: "List the root's declarations if it is a file, or map it if it is a folder" },
  "limit": { type: "count", min: 1, help: "Return this many files (those worth their bytes)" },
  "json": { type: "switch", help: "Print JSON in place of the packet" },
  "max-output-bytes": {
    type: "count",
    help: "The size of the output; 0 for no limit (to suit the question, at most 28000)",
  },
  "max-source-bytes": { type: "count", help: "The size of the source in it; 0 for no limit (0)" },
  "judge": {
    type: "text",
    choices: ["auto", "jev", "local", "words"],
    help: "Who decides (auto: Jev after jg auth, else local)",
  },
  "walk": { type: "switch", help: "Also have Jev walk the whole tree; slower and dearer" },
  "max-jev-tokens": { type: "count", help: "Jev's tokens; 0 for no limit (400000; at most 50000 without --walk)" },
  "max-requests": { type: "count", min: 1, help: "Requests to Jev, retries included (1000)" },
  "concurrency": { type: "count", min: 1, help: "Requests to Jev at once (32)" },
  "no-cache": { type: "switch", help: "Neither read nor write the index and Jev's answers" },
  ...POLICY_FLAGS,
  "help": { type: "switch", short: "h", help: "Show this help" },
  "version": { type: "switch", help: "Show the version" },
} as const satisfies FlagTable;

export const FILES_FLAGS = {
  "list": { type: "switch", help: "Name every eligible path" },
  "max-output-bytes": { type: "count", help: "The size at which the list stops; 0 for no limit (28000)" },
  ...POLICY_FLAGS,
  "help": SEARCH_FLAGS.help,
} as const satisfies FlagTable;

export function policyOf(flags: FlagValues<typeof POLICY_FLAGS>): WalkPolicy {
  return {
    hidden: flags.hidden,
    noIgnore: flags["no-ignore"],
    includeDependencies: flags["include-dependencies"],
    includeSensitive: flags["include-sensitive"],
    exclude: flags.exclude,
  };
}

/** `name` is how a search is started, and `program` how the other commands are. */
export function searchHelp(name: string, program: string): string {
  return `Usage: ${name} "question" [root] [--expect "words, names"] [flags]
       ${name} -e REGEX | --refs NAME | --show NAME | --outline  [root] [flags]

Prints the declarations and lines that answer a question about a repository, word for word.
It needs no key and no index step. The root is a folder or a file. A question of - is read from stdin.

Examples:
  ${name} "where are redirects followed" --expect "Location, 302, max_redirects"
  ${name} "where is the timeout applied" src -e 'set_?timeout'
  ${name} - --json < bug-report.txt
  ${name} --refs create_session
  ${name} --show Session.send
  ${name} --outline src/client.py

Flags:
${describeFlags(SEARCH_FLAGS)}

Commands:
  ${name} files [root]   Count what a search would cover
  ${program} auth | doctor | cache | skill   Set-up; each has its own --help

Exit codes: 0 done, even with no match; 1 failed; 2 incomplete, or Jev failed under --judge jev; 130 interrupted.
`;
}

export function filesHelp(name: string): string {
  return `Usage: ${name} files [root] [flags]

Counts the files that a search would cover, without reading or sending them.

Examples:
  ${name} files
  ${name} files src --list --exclude '*.snap'

Flags:
${describeFlags(FILES_FLAGS)}
`;
}
