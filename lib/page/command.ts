import type { Command } from "../cli/command.ts";
import { describeFlags, type FlagTable, parseFlags } from "../cli/flags.ts";
import { downloadProgress } from "../io/progress.ts";
import { Failure, usageError } from "../io/failure.ts";
import { print } from "../io/terminal.ts";
import { VERSION } from "../io/version.ts";

const FLAGS = {
  expect: { type: "texts", value: "'WORD, PHRASE'", help: "what the answer may hold; repeat it for each question" },
  outline: { type: "switch", help: "list the headings, or a folder's documents" },
  section: { type: "text", value: "NAME|#ANCHOR", help: "read one section, or ask within it; A..B is a range" },
  pages: { type: "text", value: "A..B", help: "the same for the pages of a PDF" },
  find: { type: "text", value: "TEXT", help: "print every block that has this text" },
  full: { type: "switch", help: "print the main content whole" },
  "max-tokens": { type: "count", help: "print at most this many tokens (6000; 0 for no limit)" },
  from: { type: "count", min: 1, help: "go on where --max-tokens cut a listing" },
  links: {
    type: "text",
    choices: ["auto", "all", "none"],
    help: "which link targets to print (auto: those worth following)",
  },
  json: { type: "switch", help: "print one line of JSON" },
  judge: {
    type: "text",
    choices: ["auto", "jev", "local", "words"],
    help: "who decides (auto: Jev with a key, else local)",
  },
  model: { type: "text", value: "NAME", help: "the Jev model (jev-latest)" },
  "no-notes": { type: "switch", help: "leave out note and warning boxes" },
  "no-render": { type: "switch", help: "never start a browser" },
  "no-cache": { type: "switch", help: "neither read nor write any cache" },
  header: { type: "texts", value: "'NAME: VALUE'", help: "send this to the first URL's origin alone; may be repeated" },
  "base-url": { type: "text", value: "URL", help: "resolve the links of a file or stdin against this" },
  "allow-private": { type: "switch", help: "let a public page lead to a private address" },
  timeout: { type: "number", min: 0.1, value: "SECONDS", help: "for the whole fetch (30)" },
  "max-bytes": { type: "count", min: 1, help: "for the body, after decompression (33554432)" },
  "max-redirects": { type: "count", help: "follow at most this many redirects (20)" },
  "max-jev-tokens": { type: "count", help: "send Jev at most this many tokens (400000; 0 for no limit)" },
  help: { type: "switch", short: "h", help: "print this help" },
  version: { type: "switch", help: "print the version" },
} as const satisfies FlagTable;

const HELP = `usage: jevfetch SOURCE... "QUESTION"... [flags]

Prints the passages that answer a question, word for word. SOURCE is a URL, a file or a folder of
documents under the working folder, or - for stdin. Several are ranked together. No key is needed; with
TYPESAFE_API_KEY, Jev judges the passages.

Examples:
  jevfetch https://nodejs.org/api/http.html "When are unused connections dropped?" --expect "idle, keep-alive, timeout"
  jevfetch node_modules/axios docs/ "How do I set a proxy?" --expect "proxy, host, port, https_proxy"
  jevfetch docs.python.org/3/library/functools.html --outline
  jevfetch CHANGELOG.md --section 2.0.0..1.8.0
  jevfetch paper.pdf "Which data set is used?" --pages 3..6
  curl -s https://example.org | jevfetch - --full --base-url https://example.org

Flags:
${describeFlags(FLAGS)}

Other commands, each with its own --help:
  jevfetch grep "QUESTION" [ROOT]   find the code that answers a question (also: jg)
  jevfetch search "QUERY"           search the web, or one site
  jevfetch skill | mcp              set up a coding agent, or serve it over MCP
  jevfetch auth | doctor | cache    save keys, check the set-up, show or clear the cache

Exit codes: 0 read; 1 no source could be read; 2 a usage error, or Jev did not judge all under --judge jev.
`;

/** `jevfetch SOURCE "question"`. */
export const command: Command = {
  async run(args: string[], signal: AbortSignal): Promise<number> {
    const { flags, words } = parseFlags(FLAGS, args);
    if (flags.help || flags.version) {
      print(flags.help ? HELP : `${VERSION}\n`);
      return 0;
    }
    if (words.length === 0) throw usageError('Give a page and a question: jevfetch SOURCE "QUESTION".');
    const { readPages, renderPage, sourcesAndQuestions, printableJson } = await import("./reader.ts");
    const isListing = flags.outline || flags.full || flags.find !== undefined;
    const { sources, questions, notes } = sourcesAndQuestions(
      words,
      isListing ? "refused" : flags.section ?? flags.pages ? "optional" : "needed",
    );
    const result = await readPages(sources, questions, {
      typed: true,
      expect: flags.expect,
      links: flags.links,
      outline: flags.outline,
      section: flags.section,
      pages: flags.pages,
      find: flags.find,
      full: flags.full,
      maxTokens: flags["max-tokens"],
      from: flags.from,
      judge: flags.judge,
      model: flags.model,
      notes: !flags["no-notes"],
      render: !flags["no-render"],
      cache: !flags["no-cache"],
      headers: headersOf(flags.header ?? []),
      baseUrl: flags["base-url"],
      allowPrivate: flags["allow-private"],
      timeoutMs: flags.timeout && flags.timeout * 1000,
      maxBytes: flags["max-bytes"],
      maxRedirects: flags["max-redirects"],
      maxJevTokens: flags["max-jev-tokens"],
      progress: downloadProgress(),
      signal,
    });
    result.notes.unshift(...notes);
    print(flags.json ? `${printableJson(result)}\n` : renderPage(result));
    return result.status === "fetch_error" ? 1 : 0;
  },
  flagOf: { timeoutMs: "--timeout", headers: "--header" },
  exitCodeFor: (error) => error instanceof Failure && ["UsageError", "JevError"].includes(error.name) ? 2 : 1,
};

function headersOf(lines: string[]): Record<string, string> {
  const headers = new Map<string, string>();
  for (const line of lines) {
    // A line without a colon gets an empty name, which is refused with the rest of the request.
    const colon = line.indexOf(":");
    const name = line.slice(0, Math.max(0, colon)).trim().toLowerCase();
    const earlier = headers.has(name) ? headers.get(name) + (name === "cookie" ? "; " : ", ") : "";
    headers.set(name, earlier + line.slice(colon + 1).trim());
  }
  return Object.fromEntries(headers);
}
