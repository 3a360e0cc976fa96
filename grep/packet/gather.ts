import { byteLength } from "../../lib/text/size.ts";
import { DEFAULTS, type SearchCodeOptions } from "../options.ts";
import type { CodeRanking } from "../rank/rank_code.ts";
import type { Selection } from "../select/selection.ts";
import type { Found } from "./fit.ts";

/** The sizes that a packet aims at when none is given. Guesses place the answer better, so less is needed to hold it. */
const BYTES = { withNeedles: 4700, alone: 6500, listing: 8000, report: 14_000, listedFile: 100 };
/** Less than a matching line usually takes, so that enough files are read to fill the packet. */
const MATCH_BYTES = 70;
/** A bug report is hard to place, so this many files are named. */
const REPORT_FILES = 5;

/** How many exact matches a packet could print from files beyond the best. */
export function exactMatchesWanted({ limit, maxOutputBytes }: SearchCodeOptions, isListing: boolean): number {
  return limit ? 0 : (maxOutputBytes ?? (isListing ? BYTES.listing : BYTES.withNeedles)) / MATCH_BYTES || Infinity;
}

/** What a packet is made from, and the size that it aims at. There is no ranking after an early interrupt. */
export function gather(
  ranking: CodeRanking | undefined,
  selection: Selection,
  { isJudged, isListing }: Pick<Found, "isJudged" | "isListing">,
  { root = ".", limit, maxOutputBytes }: SearchCodeOptions,
): Found {
  const { question, needles = [] } = ranking?.findings ?? {}, reportness = question?.reportness ?? 0;
  const short = isListing ? BYTES.listing : needles.length ? BYTES.withNeedles : BYTES.alone;
  const usual = isJudged ? Infinity : short + (BYTES.report - short) * reportness + (limit ?? 0) * BYTES.listedFile;
  // Wrong guesses take no room from the answer.
  const forMissing = byteLength(ranking?.missing.join(", ") ?? "");
  const exactCounts = ranking?.exactCounts ?? new Map<string, number>();
  const hasExact = ({ path }: { path: string }): boolean => exactCounts.has(path);
  // Exact matches are printed from any file, unless the number of files was given.
  const others = limit || !ranking
    ? []
    : [...ranking.files.filter(hasExact), ...ranking.further, ...ranking.tests.filter(hasExact)];
  return {
    root: ranking?.walk.root ?? root,
    selection,
    matched: [...new Set([...selection.files, ...others])],
    testPaths: isListing ? [] : ranking?.testPaths ?? [],
    exactCounts,
    isJudged,
    isListing,
    isLookUp: !isJudged && !reportness && !question?.asksFor &&
      needles.some(({ kind, isExact }) => kind === "literal" && isExact),
    listedFiles: limit ?? (isJudged ? 0 : Math.round(REPORT_FILES * reportness)),
    packetBytes: (maxOutputBytes ?? Math.min(usual + forMissing, DEFAULTS.maxOutputBytes)) || Infinity,
  };
}
