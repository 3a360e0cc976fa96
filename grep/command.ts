import { type Command, EXIT_INTERRUPTED } from "../lib/cli/command.ts";
import { parseFlags } from "../lib/cli/flags.ts";
import { usageError } from "../lib/io/failure.ts";
import { fileInfo } from "../lib/io/files.ts";
import { terminalProgress } from "../lib/io/progress.ts";
import { readablePath } from "../lib/io/readable.ts";
import { giveUp } from "../lib/io/scope.ts";
import { isTerminal, print, printError, readStdin } from "../lib/io/terminal.ts";
import { giveUpFfiBeforeReading } from "../lib/io/thread.ts";
import { VERSION } from "../lib/io/version.ts";
import { JevError } from "../lib/jev/question.ts";
import { decodeText } from "../lib/text/decode.ts";
import { FILES_FLAGS, filesHelp, policyOf, SEARCH_FLAGS, searchHelp } from "./flags.ts";
import { DEFAULTS, MAX_QUESTION_BYTES } from "./options.ts";
import { renderJson, renderPacket } from "./packet/render.ts";
import { isNavigating, navigationText } from "./text_for.ts";
import type { WalkPolicy } from "../lib/tree/policy.ts";
import { byteLength } from "../lib/text/size.ts";

const EXIT_INCOMPLETE = 2;

/** `jg` and `jevfetch grep`, with their `files`. */
export function createCommand(program: "jg" | "jevfetch"): Command {
  const name = program === "jg" ? "jg" : "jevfetch grep";

  /** `jevfetch` is approved for reading the working folder; `jg` is approved apart, and reads what it is told to. */
  function rootOf(written = ".", policy: WalkPolicy): string {
    if (program === "jg") return written;
    if (policy.includeSensitive) {
      throw usageError("jevfetch does not read credential files; use jg for --include-sensitive.");
    }
    return readablePath(written, "use jg to search it");
  }

  async function search(args: string[], signal: AbortSignal): Promise<number> {
    const { flags, words } = parseFlags(SEARCH_FLAGS, args);
    if (!args.length || flags.help || flags.version) {
      return printAlone(args, flags.version ? `${VERSION}\n` : searchHelp(name, program));
    }
    const { refs, show, outline, json } = flags;
    const navigates = isNavigating({ refs, show, outline });
    // With a pattern the question is optional, so a lone word that is a path is the root.
    if (words.length < 2 && (navigates || flags.regexp && (!words.length || isPath(words[0])))) words.unshift("");
    if (!words.length) throw usageError(`There is no question. Run ${name} --help.`);
    if (words.length > 2) throw usageError("Give one question, in quotes, and at most one root.");
    const policy = policyOf(flags);
    const options = {
      ...policy,
      root: rootOf(words[1], policy),
      expect: flags.expect,
      patterns: flags.regexp,
      limit: flags.limit,
      judge: flags.judge,
      walk: flags.walk,
      maxOutputBytes: flags["max-output-bytes"],
      maxSourceBytes: flags["max-source-bytes"],
      maxJevTokens: flags["max-jev-tokens"],
      maxRequests: flags["max-requests"],
      concurrency: flags.concurrency,
      cache: !flags["no-cache"],
      signal,
      progress: terminalProgress(),
    };
    if (navigates) {
      giveUp("net");
      print(
        await navigationText(words[0], { ...options, refs, show, outline, json }).finally(() => options.progress("")),
      );
      return 0;
    }
    const { runSearch } = await import("./run_search.ts");
    const result = await runSearch(words[0] === "-" ? await readQuestion() : words[0], {
      ...options,
      render: json ? renderJson : undefined,
      onOffline: () => giveUp("net"),
    });
    const output = flags.json ? renderJson(result) : renderPacket(result);
    // JSON cannot be cut short as the packet can.
    if (result.maxOutputBytes && byteLength(output) > result.maxOutputBytes) {
      throw usageError(`This result needs --max-output-bytes of at least ${byteLength(output)} as JSON.`);
    }
    print(output);
    return signal.aborted ? EXIT_INTERRUPTED : result.incomplete ? EXIT_INCOMPLETE : 0;
  }

  async function files(args: string[], signal: AbortSignal): Promise<number> {
    giveUp("net");
    const { flags, words } = parseFlags(FILES_FLAGS, args);
    if (flags.help) return printAlone(args, filesHelp(name));
    if (words.length > 1) throw usageError(`${name} files takes one root; a question goes first, as in ${name} "...".`);
    const policy = policyOf(flags);
    const maxBytes = (flags["max-output-bytes"] ?? DEFAULTS.maxOutputBytes) || Infinity;
    const progress = terminalProgress();
    const [{ walk }, { renderFiles }] = await Promise.all([
      import("../lib/tree/walk.ts"),
      import("./packet/render_files.ts"),
    ]);
    const walked = await walk(rootOf(words[0], policy), { ...policy, signal, progress, partial: true })
      .finally(() => progress(""));
    print(renderFiles(walked, { list: flags.list, interrupted: signal.aborted, maxBytes }));
    return signal.aborted ? EXIT_INTERRUPTED : 0;
  }

  return {
    run(args, signal): Promise<number> {
      giveUp("run");
      giveUpFfiBeforeReading();
      return args[0] === "files" ? files(args.slice(1), signal) : search(args, signal);
    },
    flagOf: { patterns: "-e" },
    exitCodeFor: (error) => error instanceof JevError ? EXIT_INCOMPLETE : 1,
  };
}

function isPath(word: string): boolean {
  try {
    return fileInfo(word) !== undefined;
  } catch {
    // A question may be too long for a file name.
    return false;
  }
}

function printAlone(args: string[], text: string): number {
  if (args.length > 1) throw usageError("--help and --version take no other arguments.");
  print(text);
  return 0;
}

async function readQuestion(): Promise<string> {
  if (isTerminal("stdin")) printError("Type the question, then Ctrl-D.\n");
  return decodeText(await readStdin(MAX_QUESTION_BYTES)).replace(/\r\n?/g, "\n");
}
