import { renderPassages } from "../../select/render.ts";
import { targetsIn, withFewerTargets } from "./link_targets.ts";
import type { Source, WeighedChunk } from "./source.ts";

/** This share of the room is divided evenly among the pages; the rest goes to the best chunks, wherever they are. */
const EVEN_SHARE = 0.1;
/** After the first chunk that does not fit, this many more are tried, since a shorter one may. */
const FURTHER_TRIES = 12;
/** Link targets can take more room than the words. When room is short, only these first chunks keep theirs. */
const CHUNKS_WITH_TARGETS = 4;
/** Other formats print as slices of their source, which are never edited. */
const FORMATS_WITH_LINKS = ["html", "markdown"];

/**
 * Fills each source's `page` with as many of its unrejected chunks as `room` allows, dropping the weakest first.
 * `roomLeft` measures the whole output as it stands, so every header, fence, marker and note is counted.
 */
export function fitOutput(sources: Source[], notes: string[], evenly: boolean, roomLeft: () => number): void {
  let targets: Set<string> | undefined;
  const show = (chunks: WeighedChunk[]): boolean => {
    const shown = new Set(chunks);
    for (const source of sources) fillPage(source, shown, targets);
    return roomLeft() >= 0;
  };
  show([]);
  const room = roomLeft();
  const queue = bestFirst(sources, evenly ? room * EVEN_SHARE / sources.length : 0);
  let chars = 0;
  let [fitting, most] = [0, queue.filter(({ text }) => (chars += text.length) <= room).length];
  if (most === queue.length && show(queue)) return;

  const targetsOf = (chunks: WeighedChunk[]): Set<string> => {
    show(chunks);
    return new Set(sources.flatMap((source) => hasLinks(source) ? targetsIn(source.page.content) : []));
  };
  const [first, all] = [CHUNKS_WITH_TARGETS, most].map((count) => targetsOf(queue.slice(0, count)));
  if (all.size > first.size) {
    targets = first;
    notes.push("To save room, only the best chunks keep their links' targets.");
  }
  while (fitting < most) {
    const middle = Math.ceil((fitting + most) / 2);
    if (show(queue.slice(0, middle))) fitting = middle;
    else most = middle - 1;
  }
  const chosen = queue.slice(0, fitting);
  for (const chunk of queue.slice(fitting + 1, fitting + 1 + FURTHER_TRIES)) {
    if (show([...chosen, chunk])) chosen.push(chunk);
  }
  show(chosen);
}

/** Each page's best chunk, then the rest of each page's even share, then all others. */
function bestFirst(sources: Source[], evenChars: number): WeighedChunk[] {
  const tiers: WeighedChunk[][] = [[], [], []];
  for (const { chunks } of sources) {
    let chars = 0;
    chunks.filter(({ rejected }) => !rejected).sort(byStrength).forEach((chunk, at) => {
      chars += chunk.text.length;
      tiers[at === 0 ? 0 : chars <= evenChars ? 1 : 2].push(chunk);
    });
  }
  return tiers.flatMap((tier) => tier.sort(byStrength));
}

function byStrength(a: WeighedChunk, b: WeighedChunk): number {
  return strengthOf(b) - strengthOf(a) || a.place - b.place;
}

/** A chunk that Jev did not judge competes with those that it kept, from 0.5 to 1, by its local rank. */
function strengthOf({ probability, place }: WeighedChunk): number {
  return probability ?? 0.5 + 2.5 / (5 + place);
}

function fillPage({ document, chunks, page }: Source, shown: Set<WeighedChunk>, targets?: Set<string>): void {
  const kept = chunks.filter((chunk) => shown.has(chunk));
  page.content = renderPassages(document, kept.flatMap(({ passages }) => passages));
  if (targets && hasLinks({ document })) page.content = withFewerTargets(page.content, targets);
  page.chunksKept = kept.length;
  page.charsTrimmed = chunks.reduce(
    (sum, chunk) => sum + (chunk.rejected || shown.has(chunk) ? 0 : chunk.text.length),
    0,
  );
}

function hasLinks({ document }: Pick<Source, "document">): boolean {
  return FORMATS_WITH_LINKS.includes(document.format);
}
