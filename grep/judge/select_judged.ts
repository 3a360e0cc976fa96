import type { RankedDeclaration, RankedFile } from "../rank/rank_code.ts";
import type { Choice, Selection } from "../select/selection.ts";
import { CONFIRMED, PLAUSIBLE, type Verdicts } from "./verdicts.ts";

/** Jev's answers step by 0.01 and vary by about 0.03, so rank decides between close ones. */
const RANK_WEIGHT = 0.05;
/** Where an unjudged declaration stands among judged ones, by how rank alone would show it. */
const UNJUDGED_STANDING = { source: 0.7, lead: 0.3, listed: 0.2 };

/**
 * Confirmed declarations are source, plausible ones leads, and the rest are dropped. An unjudged one keeps the place
 * that `local`, the selection by rank alone, gives it. `admitted` are files that the walk found as a whole.
 */
export function selectJudged(
  verdicts: Verdicts,
  local: Selection,
  admitted: RankedFile[],
  limits: { files: number; tests: number },
): Selection {
  const shownLocally = new Map(local.choices.map(({ declaration, shown }) => [declaration, shown]));
  const standings = new Map<RankedDeclaration, number>();
  const choices: Choice[] = [];
  for (const [declaration, probability] of verdicts.probabilities) {
    if (probability !== undefined && probability <= PLAUSIBLE) continue;
    const byRank = shownLocally.get(declaration) ?? "listed";
    const shown = probability === undefined ? byRank : probability > CONFIRMED ? "source" : "lead";
    const rankScore = shownLocally.has(declaration) ? declaration.score : 0;
    standings.set(declaration, (probability ?? UNJUDGED_STANDING[byRank]) + RANK_WEIGHT * rankScore);
    choices.push({ declaration, shown, probability });
  }
  choices.sort((a, b) => standings.get(b.declaration)! - standings.get(a.declaration)!);

  const found = [...new Set([...choices.map(({ declaration }) => verdicts.files.get(declaration.path)!), ...admitted])];
  // Tests go to their own place, unless they are what was asked for.
  const keepsTests = local.files[0]?.kind === "test" || found.every(({ kind }) => kind === "test");
  const isApart = ({ kind }: RankedFile): boolean => kind === "test" && !keepsTests;
  const files = found.filter((file) => !isApart(file)).slice(0, limits.files);
  const tests = found.filter(isApart).slice(0, limits.tests);
  const paths = new Set([...files, ...tests].map(({ path }) => path));
  const apart = new Set(tests.map(({ path }) => path));
  const kept = choices.filter(({ declaration }) => paths.has(declaration.path))
    .sort((a, b) => Number(apart.has(a.declaration.path)) - Number(apart.has(b.declaration.path)));
  for (const path of paths) {
    const first = kept.find(({ declaration }) => declaration.path === path);
    if (first?.shown === "listed") first.shown = "lead";
  }
  return { files, tests, choices: kept };
}
