import type { Judge } from "../judge/judge.ts";
import { pack } from "../pack/pack.ts";
import { chooseByRank, inTurns, rankPassages } from "./by_rank.ts";
import type { Ask, Choice, ChooseOptions } from "./choice.ts";
import { judgeInTwoPasses } from "./jev_passes.ts";
import type { PagePassage } from "./page_passages.ts";

/** Below this first-pass probability, a section is not worth naming. */
const RUNNER_UP_THRESHOLD = 0.25;

/** Chooses by Jev's verdicts; undefined if it gave none. */
export async function chooseByJev(
  passages: PagePassage[],
  asks: Ask[],
  judge: Judge,
  options: ChooseOptions,
): Promise<Choice | undefined> {
  const { candidateThreshold = 0.6, keepThreshold = 0.8, neighborThreshold = 0.6, minOutputTokens = 300 } = options;
  let ranked: Promise<Awaited<ReturnType<typeof rankPassages>>[]> | undefined;
  const rankings = (): NonNullable<typeof ranked> =>
    ranked ??= Promise.all(asks.map((ask) => rankPassages(passages, ask, "words", options)));
  const byWords = async (): Promise<PagePassage[]> => inTurns((await rankings()).map(({ bestFirst }) => bestFirst));
  const { amongOthers, alone } = await judgeInTwoPasses(judge, passages, byWords, candidateThreshold);
  options.signal?.throwIfAborted();
  // If Jev was demanded and left anything out, this throws before any ranking is wasted.
  judge.report("passage");
  if (amongOthers.size === 0) return undefined;

  const inPlace = (passage: PagePassage): number => amongOthers.get(passage) ?? 0;
  const bestFirst = passages.filter((passage) => amongOthers.has(passage)).sort((a, b) =>
    (alone.get(b) ?? -1) - (alone.get(a) ?? -1) || Number(!!b.favoured) - Number(!!a.favoured) ||
    inPlace(b) - inPlace(a)
  );
  const reaches = (passage: PagePassage, threshold: number): boolean => (alone.get(passage) ?? -1) >= threshold;
  const confirmed = bestFirst.filter((passage) => reaches(passage, keepThreshold));
  const neighbours = passages.filter((passage, at) =>
    reaches(passage, neighborThreshold) &&
    [passages[at - 1], passages[at + 1]].some((next) =>
      reaches(next, keepThreshold) && next.page === passage.page && next.section === passage.section
    )
  );
  const unconfirmed = bestFirst.filter((passage) => !alone.has(passage) && inPlace(passage) >= candidateThreshold);
  const kept = [...confirmed, ...neighbours, ...unconfirmed];

  // What Jev never saw is printed if local ranking would print it. With nothing kept, the answer can only be there.
  const unseen = passages.filter((passage) => !amongOthers.has(passage));
  const local = unseen.length > 0
    ? await chooseByRank(kept.length > 0 ? passages : unseen, asks, judge.local, options)
    : undefined;
  // A rare name of the question is printed whatever Jev says.
  const named = (await rankings()).flatMap(({ exact }) => exact.map((at) => passages[at]));
  const chosen = new Set([...kept, ...named, ...local?.wanted.filter((passage) => !amongOthers.has(passage)) ?? []]);

  const others = bestFirst.filter((passage) => !chosen.has(passage));
  const tokensWith = (more: PagePassage[]): number => options.tokensOf([...chosen, ...more]);
  const nearMisses = tokensWith([]) >= minOutputTokens
    ? []
    : others.slice(0, pack(others, { measure: tokensWith, budget: minOutputTokens - 1 }).length + 1);
  return {
    wanted: [...chosen, ...nearMisses],
    nearMisses,
    runnersUp: bestFirst.filter((passage) => inPlace(passage) >= RUNNER_UP_THRESHOLD),
    matched: chosen.size > 0,
    confirmed: confirmed.length,
    missing: [...new Set((await rankings()).flatMap(({ missing }) => missing))],
    ranker: local?.ranker ?? judge.local,
    notes: [],
  };
}
