import type { Command } from "../cli/command.ts";
import { describeFlags, parseFlags } from "../cli/flags.ts";
import { terminalProgress } from "../io/progress.ts";
import { Failure } from "../io/failure.ts";
import { print, printError } from "../io/terminal.ts";
import { counted } from "../text/counted.ts";
import { oneLine } from "../text/printable.ts";
import { optionsFrom, refuseSummariser, SEARCH_FLAGS, type SearchFlags } from "./flags.ts";
import { judgeLine, leftOutNote, renderSearch, shownResults } from "./render_search.ts";
import { searchJson } from "./search_json.ts";
import type { SearchOutcome } from "./types.ts";

const HELP = `Search the web, or one site, and print the passages worth quoting.

Usage:
  jevfetch search QUERY [flags]
  jevfetch search cooldown                    List the providers that are resting after a refusal
  jevfetch search cooldown clear [PROVIDER]   End their rest

Examples:
  jevfetch search "lru_cache memory leak" --scrape --expect "reference, garbage collected, instance, cache_clear"
  jevfetch search "default checkpoint_timeout" --site https://www.postgresql.org/docs/15/ --expect "interval, minutes"
  jevfetch search "postgres checkpoint tuning" --goal "fewer I/O spikes"

Flags:
${describeFlags(SEARCH_FLAGS)}

Providers: SEARXNG_URL, BRAVE_API_KEY, EXA_API_KEY, PARALLEL_API_KEY, TAVILY_API_KEY, or \`jevfetch auth\`.
With none set up, the query goes to the keyless services of Exa, Parallel and Tavily, then to DuckDuckGo.
Exit codes: 0, even with no results; 1 on a failure; 2 if anything goes unjudged under --judge jev.
`;

export const command: Command = {
  async run(args, signal) {
    refuseSummariser(args);
    const { flags, words } = parseFlags(SEARCH_FLAGS, args);
    if (flags.help) {
      print(HELP);
      return 0;
    }
    const options = optionsFrom(flags);
    if (isCooldownCommand(words) && !args.includes("--")) {
      await (await import("./cooldown_command.ts")).runCooldown(words.slice(1), options);
      return 0;
    }
    const { runSearch } = await import("./search_web.ts");
    const outcome = await runSearch(words.join(" "), { ...options, signal, progress: terminalProgress() }, {
      typed: true,
      print: (draft) => outputOf(draft, flags),
    });
    print(outputOf(outcome, flags));
    printError(remarksOn(outcome, flags).map((line) => `${oneLine(line)}\n`).join(""));
    return 0;
  },
  flagOf: { pageTimeoutMs: "--page-timeout", providerTimeoutMs: "--provider-timeout" },
  exitCodeFor: (error) => error instanceof Failure && error.name === "JevError" ? 2 : 1,
};

/** Longer runs of words, such as `cooldown after exercise`, are queries. */
function isCooldownCommand([first, second, ...rest]: string[]): boolean {
  return first === "cooldown" && (second === undefined || (second === "clear" && rest.length <= 1));
}

function outputOf(outcome: SearchOutcome, flags: SearchFlags): string {
  const results = isWholeList(flags) ? outcome.results : shownResults(outcome);
  if (flags.json) return JSON.stringify(searchJson(outcome, results), null, 2) + "\n";
  if (!flags["urls-only"]) return renderSearch(outcome);
  return results.filter(({ kept }) => kept).map(({ url }) => `${url}\n`).join("");
}

/** `--max-output` measures the text form, so when it is given the other forms keep every result. */
function isWholeList(flags: SearchFlags): boolean {
  return flags["max-output"] !== undefined;
}

/** What goes to stderr: problems, what the output's form has no place for, and counts. */
function remarksOn(outcome: SearchOutcome, flags: SearchFlags): string[] {
  const { results, found, warnings, notes, jevTokens } = outcome;
  const isBare = flags.json || flags["urls-only"];
  const problems = [...warnings, ...isBare ? notes.concat(isWholeList(flags) ? [] : leftOutNote(outcome)) : []].map((
    problem,
  ) => `! ${problem}`);
  if (flags.json && !flags.verbose) return problems;
  const trimmed = results.reduce((sum, { page }) => sum + (page?.charsTrimmed ?? 0), 0);
  const counts = [
    `${results.filter(({ kept }) => kept).length} of ${found} results kept`,
    trimmed > 0 && `${counted(trimmed, "char")} trimmed by --max-output`,
    flags.verbose && counted(jevTokens, "Jev input token"),
  ];
  return [...problems, ...isBare ? judgeLine(outcome) : [], counts.filter(Boolean).join("; ")];
}
