import type { LineRange } from "../parse/outline.ts";
import type { RankedFile, RankedMatch } from "../rank/ranked.ts";
import { sizeOf } from "../select/excerpt.ts";
import type { Choice, Selection } from "../select/selection.ts";
import { ownerLine, widen } from "../select/widen.ts";

/** One thing that a packet may print. */
export type Part =
  | { kind: "block"; choice: Choice; ranges: LineRange[] }
  | { kind: "match"; match: RankedMatch }
  | { kind: "lead"; choice: Choice };

/** What there is to print, and in about how many bytes. */
export interface Material {
  selection: Selection;
  /** The files whose matching lines may be printed, the best first. */
  matched: RankedFile[];
  linesOf(path: string): string[];
  fileOf(path: string): RankedFile;
  room: number;
  /** Whether Jev made the selection. Its choices then go first, and only exact matches are added. */
  isJudged: boolean;
  /** Whether exact matches are all that was asked for. */
  isListing: boolean;
  /** Whether the question names an identifier or message, whose lines then matter more than long blocks. */
  isLookUp: boolean;
  /** So many of the best files are named, whatever they are worth. */
  listedFiles: number;
}

interface Offer {
  part: Part;
  /** About the probability that it answers. */
  worth: number;
  bytes: number;
}

/** The share of the room for a whole declaration, and for an excerpt of a longer one: if it is unlikely, and if sure. */
const SHARE = { whole: [0.3, 0.75], excerpt: [0.18, 0.35] };
/** The bytes that the largest block leaves to the frame and to matching lines, unless that leaves it too little. */
const KEPT_FOR_LINES = 1900;
/** The share of the room that the lines of a literal leave to blocks. */
const LEAST_ROOM = 0.4;
/** A listing of no more lines than this also shows the declaration of the best. */
const FEW_MATCHES = 3;
/** Where there are exact matches, other lines keep this much of their worth. */
const BESIDE_EXACT = 0.3;
/**
 * What the caller asked for is worth this, shared among its lines, so the few lines of a rare name are all printed.
 * Tests and documents are aside, unless the best file is one.
 */
const WORTH = { exact: 1, exactAside: 0.25, guess: 0.06 };
/** The lead to the best related test, with the test command. */
const TEST = { worth: 0.03, bytes: 250 };
/** What a part must be worth for each byte. Less is padding. */
const LEAST_WORTH = 2e-5;
/** A heading without its path, and a line's number. */
const OVERHEAD = { heading: 30, line: 6 };

export function pathOf(part: Part): string {
  return part.kind === "match" ? part.match.path : part.choice.declaration.path;
}

/** The parts that are worth printing, in the order in which they deserve room. */
export function plan(material: Material): Part[] {
  const { selection: { choices, files, tests }, isJudged, isListing, listedFiles } = material;
  const blocks = blockOffers(material), matches = matchOffers(material, 1 - (blocks[0]?.worth ?? 0));
  const lead = (choice: Choice): Part => ({ kind: "lead", choice });
  const leadOf = ({ path }: RankedFile): Part[] =>
    choices.filter(({ declaration }) => declaration.path === path).slice(0, 1).map(lead);
  const leads = (shown: Choice["shown"]): Part[] => choices.filter((choice) => choice.shown === shown).map(lead);
  const listed = files.slice(0, listedFiles).flatMap(leadOf);
  const byWorth = (offers: Offer[]): Part[] =>
    offers.filter(({ part, worth, bytes }) =>
      worth / bytes >= LEAST_WORTH || part.kind === "match" && part.match.isExact
    )
      .sort((a, b) => b.worth / b.bytes - a.worth / a.bytes).map(({ part }) => part);
  const [best, others] = [blocks.slice(0, 1), blocks.slice(1)].map((offers) => offers.map(({ part }) => part));
  if (isListing) return [...listed, ...byWorth(matches), ...matches.length <= FEW_MATCHES ? best : []];
  if (isJudged) return [...best, ...listed, ...leads("source"), ...others, ...leads("lead"), ...byWorth(matches)];
  const related = tests.flatMap(leadOf).map((part, place) => ({ part, ...TEST, worth: TEST.worth / (1 + place) ** 2 }));
  return [...best, ...listed, ...byWorth([...blocks.slice(1), ...matches, ...related]), ...leads("source")];
}

/** For each declaration that is chosen as source, the best first. */
function blockOffers(
  { selection: { choices }, matched, room: wholeRoom, isLookUp, linesOf, fileOf }: Material,
): Offer[] {
  const exact = isLookUp ? matched.flatMap(({ matches = [] }) => matches.filter(({ isExact }) => isExact)) : [];
  const room = Math.max(
    wholeRoom * LEAST_ROOM,
    exact.reduce((room, { text }) => room - text.length - OVERHEAD.heading, wholeRoom),
  );
  const total = choices.reduce((sum, { declaration, shown }) => sum + (shown === "lead" ? 0 : declaration.score), 0);
  return choices.filter(({ shown }) => shown === "source").flatMap((choice, place) => {
    const { declaration } = choice, { path } = declaration, lines = linesOf(path);
    const worth = declaration.score / (total || 1);
    const size = ([least, most]: number[]): number =>
      room * (least + (most - least) * (place ? worth : Math.max(worth, 0.4)));
    const ranges = widen(fileOf(path), declaration, {
      whole: Math.min(size(SHARE.whole), Math.max(room * 0.38, room - KEPT_FOR_LINES)),
      excerpt: size(SHARE.excerpt),
    });
    if (!ranges.length) return [];
    if (place === 0 || declaration.kind === "code") ranges.push(...ownerLine(lines, declaration));
    const bytes = ranges.reduce((sum, range) => sum + sizeOf(lines, range) + path.length + OVERHEAD.heading, 0);
    return { part: { kind: "block", choice, ranges }, worth, bytes };
  });
}

/** `doubt` is the probability that the best declaration is not the answer. */
function matchOffers({ matched, isJudged, isListing, fileOf }: Material, doubt: number): Offer[] {
  const matches = matched.flatMap((file) => file.matches ?? [])
    .filter(({ isExact }) => isExact || !isJudged && !isListing).sort((a, b) => b.score - a.score);
  const exactCount = matches.filter(({ isExact }) => isExact).length;
  const earlier = new Map<unknown, number>();
  const countIn = (place: unknown): number => earlier.set(place, (earlier.get(place) ?? 0) + 1).get(place)!;
  return matches.map((match) => {
    const { path, text, within, score, isExact, guessShare, isImport } = match;
    const { kind } = fileOf(path), isAside = kind !== "code" && kind !== "data" && kind !== matched[0].kind;
    // The surer the first block, the less any other line is needed.
    const likely = score * Math.min(1, doubt * 2 + 0.1) + guessShare * WORTH.guess;
    const worth = isImport
      ? 0
      : isExact
      ? likely + (isAside ? WORTH.exactAside : WORTH.exact) / exactCount
      : likely * (exactCount ? BESIDE_EXACT : 1);
    return {
      part: { kind: "match", match },
      // One line of a declaration already leads the reader to it.
      worth: worth / Math.sqrt(countIn(within)),
      bytes: text.length + OVERHEAD.line + OVERHEAD.heading + (countIn(path) === 1 ? path.length : 0),
    };
  });
}
