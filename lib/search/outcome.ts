import { EXPECT_TIP } from "../select/answer.ts";
import type { Choice } from "../select/choice.ts";
import type { FoundPage } from "./score_results.ts";
import type { ResultPage } from "./scrape/result_page.ts";
import type { Search } from "./search.ts";
import type { SearchOutcome, SearchResult } from "./types.ts";

/** What either kind of search finds. */
export interface Findings {
  /** Best first, with `kept` set. */
  results: FoundPage[];
  /** The results whose text is to be quoted. */
  pages: ResultPage[];
  /** The local choice among the passages of `pages`, if it has been made. */
  ranked?: Choice;
  /** All the pages that were read, if those are more than `pages`. */
  considered?: ResultPage[];
  found: number;
  notes: string[];
  warnings: string[];
}

/** The findings as the caller gets them, with every result listed. */
export function outcomeOf({ results, found, notes, warnings }: Findings, search: Search): SearchOutcome {
  const { filter, verbose = false, noul, rubric, minScore } = search.settings;
  const record = whoDecided(search);
  const forJev = Object.entries({ "--noul": noul, "--rubric": rubric, "--min-score": minScore })
    .filter(([, value]) => value !== undefined).map(([flag]) => flag);
  const unapplied = filter && found > 0 && record.judge !== "jev" && forJev.length > 0
    ? [`Only Jev can apply ${forJev.join(" and ")}; these results were not tested against that.`]
    : [];
  const wouldHelp = ["local", "words"].includes(record.judge) && search.ranker.ask.expect.length === 0;
  const shown = results.filter(({ kept }) => kept || verbose).map(publicPart);
  return {
    results: shown,
    listed: shown.length,
    ...record,
    filtered: filter,
    verbose,
    found,
    missing: [],
    tip: wouldHelp ? EXPECT_TIP : undefined,
    notes: [...notes, ...unapplied],
    warnings,
  };
}

function whoDecided({ judge, ranker: { used } }: Search): Pick<SearchOutcome, "judge" | "judgeReason" | "jevTokens"> {
  const { judge: decided, reason, usage: { inputTokens: jevTokens } } = judge.report("item");
  if (decided === "jev" || !used) return { judge: decided === "jev" ? "jev" : "none", jevTokens };
  return { judge: used.judge, judgeReason: [reason, used.fallback].filter(Boolean).join("; ") || undefined, jevTokens };
}

function publicPart({ excerpt: _excerpt, isPrivate: _isPrivate, forJev: _forJev, ...result }: FoundPage): SearchResult {
  return result;
}
