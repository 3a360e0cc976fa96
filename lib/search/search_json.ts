import type { PageText, SearchOutcome, SearchResult } from "./types.ts";

/** The outcome in webctl's `--json` form, with `judge`, `judge_reason`, `rank`, `missing` and `notes` added. */
export function searchJson(outcome: SearchOutcome, results = outcome.results): Record<string, unknown>[] {
  return results.map((result) => {
    const { title, url, snippet, engines, duplicates, page } = result;
    return {
      title,
      url,
      snippet,
      ...outcome.filtered && verdictFields(result, outcome),
      engines,
      duplicates: duplicates.length ? duplicates : undefined,
      ...page && pageFields(page),
      missing: page && outcome.missing.length > 0 ? outcome.missing : undefined,
    };
  });
}

function verdictFields(result: SearchResult, { judge, judgeReason }: SearchOutcome): Record<string, unknown> {
  const { kept, score, probability, confidence, probabilities, backfilled, error, rank } = result;
  return {
    kept,
    score: score === undefined ? undefined : Number(score.toFixed(1)),
    yes: probability === undefined ? undefined : probability >= 0.5,
    probability,
    confidence,
    probabilities,
    backfilled,
    error,
    rank,
    judge,
    judge_reason: judgeReason,
  };
}

function pageFields(page: PageText): Record<string, unknown> {
  return {
    content: page.content || undefined,
    scrape_error: page.scrapeError,
    pdf: page.pdf,
    ...page.chunksTotal > 0 && { chunks_total: page.chunksTotal, chunks_kept: page.chunksKept },
    chunks_unjudged: page.chunksUnjudged || undefined,
    filter_error: page.filterError,
    chars_trimmed: page.charsTrimmed || undefined,
    notes: page.notes.length ? page.notes : undefined,
  };
}
