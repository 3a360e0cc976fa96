import type { Jev } from "../jev/client.ts";
import type { Passage } from "./passages.ts";
import { Basket } from "./basket.ts";
import { fill, rankPassages, selectByRank, TOKENS_A_QUESTION } from "./by_rank.ts";
import { judgeInTwoPasses, type Verdicts } from "./jev_passes.ts";
import { nextSections } from "./leads.ts";
import { FILTERED, NO_MATCH, plural, type Reading, referencesNote, type Selection } from "./selection.ts";

/** Each passage costs a question, and each candidate a request, so Jev's are larger than those of local ranking. */
const SIZES = { short: 250, joined: 800, long: 1200 };
const DEFAULTS = { candidateThreshold: 0.6, keepThreshold: 0.8, neighborThreshold: 0.6, minOutputTokens: 300 };
/** Below this first-pass probability, a section is not worth naming as a lead. */
const LEAD_THRESHOLD = 0.25;
/** Long enough for the requests to leave, so that the page is counted while Jev thinks. */
const IDLE_AFTER_MS = 40;

/** Chooses by Jev's verdicts. If Jev gives none and `mayFallBack`, by local rank; otherwise its failure is thrown. */
export async function selectByJev(
  local: Reading,
  questions: string[],
  jev: Jev,
  mayFallBack: boolean,
): Promise<Selection> {
  const reading = local.inSizes(SIZES);
  const { page, passages, options } = reading;
  const query = questions.join("\n");
  let ranked: Promise<Passage[]> | undefined;
  const byWords = (): Promise<Passage[]> =>
    ranked ??= rankPassages(reading, query, "words").then(({ bestFirst }) => bestFirst);
  const candidateThreshold = options.candidateThreshold ?? DEFAULTS.candidateThreshold;
  const idle = setTimeout(() => page.parsed.size().catch(() => {}), IDLE_AFTER_MS);
  let verdicts: Verdicts;
  try {
    verdicts = await judgeInTwoPasses({ jev, query, document: page.document, passages, byWords, candidateThreshold });
  } finally {
    clearTimeout(idle);
    await jev.close();
  }
  options.signal?.throwIfAborted();

  const trouble = jev.failure ?? jev.refusal;
  const gaveNothing = verdicts.amongOthers.size === 0;
  if (trouble && !mayFallBack && (gaveNothing || trouble.fault === "fatal")) throw trouble;
  const cause = trouble ? `Jev failed: ${trouble.message}` : "the limit of --max-jev-tokens was reached";
  const { inputTokens, cachedInputTokens, requests, models } = jev.usage;
  return {
    ...gaveNothing
      ? await selectByRank(local, questions, "local", cause)
      : await choose(reading, questions, verdicts, cause),
    jev_input_tokens: inputTokens,
    jev_cached_input_tokens: cachedInputTokens,
    jev_requests: requests,
    model: models.join(","),
  };
}

async function choose(
  reading: Reading,
  questions: string[],
  { amongOthers, alone }: Verdicts,
  cause: string,
): Promise<Selection> {
  const { page: { document }, passages, favoured, budget, count, options } = reading;
  const setting = (name: keyof typeof DEFAULTS): number => options[name] ?? DEFAULTS[name];
  const inPlace = (passage: Passage): number => amongOthers.get(passage) ?? 0;
  const bestFirst = passages.filter((passage) => amongOthers.has(passage)).sort((a, b) =>
    (alone.get(b) ?? -1) - (alone.get(a) ?? -1) || Number(favoured.has(b)) - Number(favoured.has(a)) ||
    inPlace(b) - inPlace(a)
  );
  const reaches = (passage: Passage | undefined, threshold: number): boolean =>
    (alone.get(passage!) ?? -1) >= threshold;
  const confirmed = bestFirst.filter((passage) => reaches(passage, setting("keepThreshold")));
  const neighbours = passages.filter((passage, at) =>
    reaches(passage, setting("neighborThreshold")) &&
    [passages[at - 1], passages[at + 1]].some((next) =>
      reaches(next, setting("keepThreshold")) && next.section === passage.section
    )
  );
  const openCandidates = bestFirst.filter((passage) =>
    !alone.has(passage) && inPlace(passage) >= setting("candidateThreshold")
  );
  const unseen = passages.length - amongOthers.size;

  const basket = new Basket(document, count);
  const leftOut = [...new Set([...confirmed, ...neighbours, ...openCandidates])].filter((passage) =>
    !basket.add(passage, budget)
  );
  if (unseen > 0) { for (const question of questions) await addUnseen(reading, question, basket, amongOthers); }
  const chosen = new Set(basket.passages);
  for (const passage of bestFirst) {
    if (basket.tokens >= setting("minOutputTokens") || !basket.add(passage, budget)) break;
  }
  const notes = referencesNote(basket.addReferences(budget));
  const text = basket.render(budget);

  const cut = leftOut.length + [...chosen].filter((passage) => !basket.passages.has(passage)).length;
  const unjudged = unseen + openCandidates.length;
  const nearMisses = [...basket.passages].filter((passage) => !chosen.has(passage)).length;
  if (cut > 0) {
    notes.push(
      `--max-tokens ${budget} left out the ${cut} weakest of the relevant blocks; raise it, or read a section`,
    );
  }
  if (unjudged > 0) notes.push(`${plural(unjudged, "block")} went unjudged and competed by rank (${cause})`);
  const tally = [
    `${confirmed.length} confirmed`,
    unjudged > 0 && `${unjudged} unjudged`,
    nearMisses > 0 && `${nearMisses} next best added`,
  ];
  return {
    ...confirmed.length + unjudged > 0 ? FILTERED : NO_MATCH,
    text,
    blocks_total: reading.total,
    blocks_kept: basket.passages.size,
    judge: "jev",
    judge_detail: tally.filter(Boolean).join(", "),
    unjudged,
    more: nextSections(document, bestFirst.filter((passage) => inPlace(passage) >= LEAD_THRESHOLD), basket.passages),
    notes,
  };
}

/** Adds the passages that Jev never saw and that local ranking would have printed. */
async function addUnseen(
  reading: Reading,
  question: string,
  basket: Basket,
  seen: Map<Passage, number>,
): Promise<void> {
  const { bestFirst } = await rankPassages(reading, question, "local");
  const local = new Basket(reading.page.document, reading.count);
  // With nothing confirmed, the answer can only be among the unseen.
  const rivals = basket.passages.size > 0 ? bestFirst : bestFirst.filter((passage) => !seen.has(passage));
  fill(local, rivals, TOKENS_A_QUESTION, reading.budget);
  for (const passage of local.passages) if (!seen.has(passage)) basket.add(passage, reading.budget);
}
