import type { Judge } from "../../lib/judge/judge.ts";
import type { RankedDeclaration, RankedFile } from "../rank/rank_code.ts";
import { ownName } from "../rank/ranked.ts";
import { CONFIRMED, type Verdicts } from "./verdicts.ts";

const MAX_EVIDENCE = 4;
const MAX_NAMES = 40;
/** A name with more definitions than this is too common to say which is meant. */
const MAX_DEFINITIONS = 3;
const NAME = /[\p{L}_$][\p{L}\p{N}_$]*\(?/gu;

/** Judges the definitions of what the best confirmed declarations use. `filesDefining` searches the tree for names. */
export async function followReferences(
  judge: Judge,
  verdicts: Verdicts,
  filesDefining: (names: string[]) => Promise<RankedFile[]>,
  tokens: number,
): Promise<void> {
  const evidence = verdicts.confirmed().slice(0, MAX_EVIDENCE);
  const words = evidence.flatMap((one) => verdicts.sourceOf(one).toJSON().match(NAME) ?? []);
  const calls = words.filter((word) => word.endsWith("(")).map((word) => word.slice(0, -1));
  const names = new Set([...calls, ...words.filter((word) => /^\p{Lu}.*[^(]$|.\p{Lu}.*[^(]$|._.*[^(]$/u.test(word))]);
  for (const one of evidence) names.delete(ownName(one));
  const wanted = [...names].filter((name) => name.length > 2).slice(0, MAX_NAMES);
  if (!wanted.length) return;

  verdicts.add(await filesDefining(wanted));
  const near = new Set(evidence.map(({ path }) => path));
  const definitions = Map.groupBy(
    [...verdicts.files.values()].filter(({ path, kind }) => kind === "code" || near.has(path))
      .flatMap(({ declarations }) => declarations).filter(({ kind }) => kind !== "code" && kind !== "section"),
    ownName,
  );
  const candidates = wanted.flatMap((name): RankedDeclaration[] => {
    const all = definitions.get(name) ?? [];
    const likely = all.length > MAX_DEFINITIONS ? all.filter(({ path }) => near.has(path)) : all;
    return likely.slice(0, MAX_DEFINITIONS).filter((one) => (verdicts.probabilities.get(one) ?? 0) <= CONFIRMED);
  });

  const inquiry = verdicts.inquiry(
    { evidence: evidence.map((one) => ({ path: one.path, source: verdicts.sourceOf(one) })) },
    (item) => `Does ${item} define something that \`evidence\` uses and that is needed to answer \`query\`?`,
  );
  await verdicts.judge(inquiry, judge.affordable(inquiry, candidates, tokens), tokens);
}
