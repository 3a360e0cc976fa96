import { counted } from "../text/counted.ts";
import { BLANK, oneLine } from "../text/printable.ts";
import { clip, SNIPPET_CHARS } from "./hits.ts";
import type { PageText, SearchOutcome, SearchResult } from "./types.ts";

const INDENT = "    ";
const SHORT_SNIPPET_CHARS = 240;
/** The pages that `--scrape` reads by default are named however small the budget is. */
const ALWAYS_NAMED = 3;
/** How our own lines within a result begin. */
const OWN_LINE = new RegExp(
  String
    .raw`^(?=${BLANK}*(! |# |--- (content|end|PDF text|provider excerpt)|… \(|(Score|P\(yes\)|Rank|Engines|Duplicate|Confidence): |\[\d+\] .* — \S+$))`,
  "u",
);

/** The outcome as `jevfetch search` prints it: each result's header, snippet and page text, then who judged. */
export function renderSearch(outcome: SearchOutcome): string {
  const { results, notes, missing, tip } = outcome;
  const parts = shownResults(outcome).map((result) => renderResult(result, results.indexOf(result), outcome));
  if (!results.some(({ kept }) => kept)) {
    parts.push(outcome.found ? `None of the ${outcome.found} results reached the cut.` : "No results.");
  }
  const pages = results.filter(({ page }) => page).length > 1 ? "pages" : "page";
  const closing = [
    ...[...notes, ...leftOutNote(outcome)].map((note) => `! ${note}`),
    ...missing.length > 0 ? [`# not on the ${pages}: ${missing.join(", ")}`] : [],
    ...tip ? [`# tip: ${tip}`] : [],
    ...judgeLine(outcome),
  ];
  return [...parts, closing.map(oneLine).join("\n")].filter(Boolean).join("\n\n") + "\n";
}

/** The results that the budget has room for: those listed, those quoted, and the first few that were read. */
export function shownResults({ results, listed }: SearchOutcome): SearchResult[] {
  return results.filter(({ page }, at) => at < Math.max(1, listed) || page?.content || page && at < ALWAYS_NAMED);
}

export function leftOutNote(outcome: SearchOutcome): string[] {
  const count = outcome.results.length - shownResults(outcome).length;
  return count > 0 ? [`No room for ${counted(count, "more result")}; raise --max-output.`] : [];
}

/** Says who decided, and why if that was a fallback. Empty if nothing was judged. */
export function judgeLine({ judge, judgeReason }: SearchOutcome): string[] {
  const remarks = [judgeReason && oneLine(judgeReason), judge !== "jev" && "ranked, not verified"].filter(Boolean);
  return judge === "none" ? [] : [`# judge: ${judge}${remarks.length ? ` (${remarks.join("; ")})` : ""}`];
}

function renderResult(result: SearchResult, at: number, { verbose, judge, listed }: SearchOutcome): string {
  const { title, url, score, probability, rank, confidence, probabilities = {}, page } = result;
  const standing = result.backfilled ? " (backfilled)" : result.kept ? "" : " (dropped)";
  const levels = Object.entries(probabilities).map(([level, share]) => `${level}: ${share}`).join(", ");
  // The snippet of a site's page is its best passage, which the text repeats.
  const hasSnippet = (at < listed || !page) && !(result.engines[0] === "site" && page?.content);
  const lines = [
    url,
    score !== undefined && `Score: ${score.toFixed(1)}/10${standing}`,
    probability !== undefined && `P(yes): ${probability.toFixed(2)}${standing}`,
    rank !== undefined && `Rank: ${rank} (${judge === "jev" ? "unjudged" : judge})${standing}`,
    confidence !== undefined && `Confidence: ${confidence.toFixed(2)}${levels && ` (${oneLine(levels)})`}`,
    `Engines: ${result.engines.join(", ")}`,
    ...result.duplicates.map((copy) => `Duplicate: ${copy}`),
    hasSnippet && escaped(clip(result.snippet, verbose ? SNIPPET_CHARS : SHORT_SNIPPET_CHARS)),
    result.error && `! not judged: ${oneLine(result.error)}`,
  ].filter((line): line is string => Boolean(line)).concat(page ? pageLines(page, at < listed) : []);
  return [`[${at + 1}] ${title} — ${new URL(url).host}`, ...lines.map((line) => line && INDENT + line)].join("\n");
}

function pageLines(page: PageText, isListed: boolean): string[] {
  const { content, scrapeError, filterError, chunksKept, chunksTotal, chunksUnjudged, charsTrimmed } = page;
  const problems = [
    scrapeError && `scrape failed: ${scrapeError}`,
    filterError && `chunks left unjudged: ${filterError}`,
    ...page.notes,
  ].flatMap((problem) => problem ? [`! ${oneLine(problem)}`] : []);
  if (!chunksTotal || !content && !isListed) return problems;
  const kind = scrapeError ? "provider excerpt" : page.pdf ? "PDF text" : "content";
  const unjudged = chunksUnjudged ? `, ${chunksUnjudged} unjudged` : "";
  return [
    ...problems,
    `--- ${kind} (${chunksKept}/${chunksTotal} chunks kept${unjudged}, ${content.length} chars) ---`,
    ...content ? escapedLines(content) : [],
    ...charsTrimmed ? [`… (${counted(charsTrimmed, "more char")} trimmed by --max-output)`] : [],
    "--- end ---",
  ];
}

/** The lines of rendered text, escaped outside code fences. */
function escapedLines(content: string): string[] {
  let fence: string | undefined;
  return content.split("\n").map((line) => {
    const inside = fence !== undefined;
    fence = inside ? (line === fence ? undefined : fence) : line.match(/^(`{3,})[^`]*$/)?.[1];
    return inside ? line : escaped(line);
  });
}

function escaped(line: string): string {
  return line.replace(OWN_LINE, "\\");
}
