import type { Judge } from "../../lib/judge/judge.ts";
import { SHORTLIST_TOKENS } from "../options.ts";
import { counted } from "../../lib/text/counted.ts";
import {
  type CodeRanking,
  rankCode,
  type RankedDeclaration,
  type RankedFile,
  type RankOptions,
  type Shortlist,
} from "../rank/rank_code.ts";
import { bestFirst, type Selection, selectLocally } from "../select/selection.ts";
import { frontierWalk } from "./frontier_walk.ts";
import { followReferences } from "./references.ts";
import { judgeRoles } from "./roles.ts";
import { selectJudged } from "./select_judged.ts";
import { Verdicts } from "./verdicts.ts";

/** Shares of SHORTLIST_TOKENS. They leave some over, since tokens can only be estimated. */
const SHARE = { first: 0.52, next: 0.22, references: 0.12, roles: 0.06 };
/** Of what the walk may spend, the share for finding files. The rest is for their declarations. */
const NAVIGATION_SHARE = 0.7;
const PER_FILE = 6;
const PER_TEST_FILE = 3;
/** So many declarations go in by rank before each file is given its turn. */
const BY_RANK_ALONE = 12;

export interface JudgeCodeOptions extends RankOptions {
  limits: { files: number; tests: number };
  maxJevTokens: number;
  walk?: boolean;
}

export interface Judged {
  selection: Selection;
  notes: string[];
}

/** Has Jev judge a ranking. Neither Jev's failure nor an abort throws: what was not judged keeps its rank. */
export async function judgeCode(
  judge: Judge,
  ranking: CodeRanking,
  options: JudgeCodeOptions,
): Promise<Judged> {
  const { signal, progress, maxJevTokens } = options;
  const verdicts = new Verdicts(judge);
  const evidence = verdicts.inquiry();
  const budget = Math.min(SHORTLIST_TOKENS, maxJevTokens);
  const local = selectLocally(ranking);
  const notes: string[] = [];
  const mayGoOn = (): boolean => !judge.hasStopped;

  /** The usual share decides what is shortlisted; under a lower limit, the rest of that is unjudged. */
  async function judgeShortlist(shortlist: Shortlist, share: number): Promise<void> {
    verdicts.add([...shortlist.files, ...shortlist.tests]);
    const items = judge.affordable(evidence, candidatesOf(shortlist), SHORTLIST_TOKENS * share);
    progress?.(`Jev is judging ${counted(items.length, "declaration")}`);
    await verdicts.judge(evidence, items, Math.min(SHORTLIST_TOKENS * share, budget * 0.9 - judge.spent));
  }

  async function walkTree(): Promise<RankedFile[]> {
    const left = (): number => maxJevTokens * 0.95 - judge.spent - budget * (SHARE.references + SHARE.roles);
    const found = await frontierWalk(judge, ranking.walk, left() * NAVIGATION_SHARE, options);
    if (found.sampled) notes.push(`The walk judged ${counted(found.sampled, "file")} by samples, not whole.`);
    // Weaker files than these would not be returned.
    const files = verdicts.add(found.files.slice(0, (options.limits.files + options.limits.tests) * 2));
    // If the tokens run out, the likelier files have had more of their declarations judged, but each has had some.
    const unasked = files
      .flatMap((file, rank) => bestFirst(file.declarations).map((one, at) => ({ one, turn: (rank + 1) * (at + 1) })))
      .sort((a, b) => a.turn - b.turn).map(({ one }) => one)
      .filter((one) => verdicts.probabilities.get(one) === undefined);
    await verdicts.judge(evidence, unasked, left());
    return files;
  }

  let admitted: RankedFile[] = [];
  let roles: Selection["roles"];
  let usedNext = false;
  try {
    await judgeShortlist(ranking, SHARE.first);
    if (options.walk && mayGoOn()) admitted = await walkTree();
    else if ((usedNext = !verdicts.confirmed().length && mayGoOn())) {
      await judgeShortlist(await ranking.next(), SHARE.next);
    }
    if (verdicts.confirmed().length && mayGoOn()) {
      progress?.("Jev is following references");
      const filesDefining = async (names: string[]): Promise<RankedFile[]> =>
        (await rankCode(names.join(" "), ranking.walk.root, {
          ...options,
          guesses: [],
          compiledPatterns: [],
          exactMatches: 0,
          files: 10,
          tests: 0,
        })).files;
      const spare = Math.min(budget, maxJevTokens * 0.95 - judge.spent);
      const forRoles = Math.min(budget * SHARE.roles, spare / 3);
      const forReferences = Math.min(budget * (SHARE.references + (usedNext ? 0 : SHARE.next / 2)), spare - forRoles);
      [roles] = await Promise.all([
        judgeRoles(judge, verdicts, forRoles),
        followReferences(judge, verdicts, filesDefining, forReferences),
      ]);
    }
  } catch (error) {
    if (!signal?.aborted) throw error;
  }

  if (!verdicts.confirmed().length && !options.walk && mayGoOn() && judge.spent > 0) {
    notes.push(
      "Jev confirmed nothing among the files that share words with the question. " +
        "--walk has it search the whole tree, at a higher cost.",
    );
  }
  const selection = { ...selectJudged(verdicts, local, admitted, options.limits), roles };
  return { selection, notes };
}

/** The declarations to judge, in the order in which they are worth their tokens. */
function candidatesOf({ files, tests, declarations }: Shortlist): RankedDeclaration[] {
  const best = (file: RankedFile, count: number): RankedDeclaration[] =>
    bestFirst(file.declarations).slice(0, count).filter(({ score }, at) => score > 0 || at === 0);
  const allowed = new Set(files.flatMap((file) => best(file, PER_FILE)));
  const ranked = declarations.filter((one) => allowed.has(one));
  return [
    ...new Set([
      ...declarations.slice(0, BY_RANK_ALONE),
      ...tests.flatMap((file) => best(file, PER_TEST_FILE)),
      ...files.flatMap((file) => best(file, 1)),
      ...ranked,
    ]),
  ];
}
