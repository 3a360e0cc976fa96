import { exactPattern, lenientPatterns } from "./name_patterns.ts";
import type { Name } from "./names.ts";
import type { Rankable } from "./signals.ts";

/** A name in more texts than this is a subject, and ranking tells its texts apart. */
const MOST_HOLDERS = 8;
/** A request's id may be on many lines of a log, and all of them are about it. */
const MOST_HOLDERS_OF_AN_ID = 100;
/** How many texts of a rare name are sure to be shown. */
const MOST_SHOWN = 3;
const SERIAL = /\d{4}|^(?=.*\d)[\da-f-]{7,}$|^(\w*?\d[a-z]){3}/i;

/** A name of the question that few texts hold. */
export interface RareName extends Name {
  holders: number[];
  /** It is a serial number, a hash or an API's operation, and so stands for one thing alone. */
  isId: boolean;
}

export function rareNames(names: Name[], texts: Rankable[]): RareName[] {
  return names.map((name) => {
    const isId = /^[A-Z]+ \//.test(name.text) || (name.isDistinctive && SERIAL.test(name.text));
    return { ...name, isId, holders: holdersOf(name.text, texts, isId) };
  }).filter(({ holders }) => holders.length > 0);
}

/** For each name, its best few texts by `scores`; those that hold most names come first. */
export function bestHolders(names: RareName[], scores: Float64Array): number[] {
  const held = Map.groupBy(names.flatMap(({ holders }) => holders), (at) => at);
  const better = (a: number, b: number): number => held.get(b)!.length - held.get(a)!.length || scores[b] - scores[a];
  const shown = names.map(({ text, isDistinctive, isId, holders }) => {
    const isCode = isDistinctive && !/^\p{L}\p{Ll}+$|^\p{Lu}+s?$/u.test(text);
    return holders.toSorted(better).slice(0, isId || (isCode && holders.length <= MOST_SHOWN) ? MOST_SHOWN : 1);
  });
  // Every name gets its first text before any gets its second.
  const inTurns = Array.from({ length: MOST_SHOWN }, (_, turn) => shown.flatMap((own) => own[turn] ?? []).sort(better));
  return [...new Set(inTurns.flat())];
}

/** The texts that hold a name, or none if too many do. A heading counts for its first text, or with an id for all. */
function holdersOf(name: string, texts: Rankable[], isId: boolean): number[] {
  const [pattern, most] = [exactPattern(name), isId ? MOST_HOLDERS_OF_AN_ID : MOST_HOLDERS];
  const holders: number[] = [];
  let isUnder = false;
  for (let at = 0; at < texts.length && holders.length <= most; at++) {
    const { text, headings } = texts[at], above = texts[at - 1]?.headings;
    isUnder = headings === above
      ? isUnder && isId
      : headings.some((title, depth) => (isId || title !== above?.[depth]) && pattern.test(title));
    if (isUnder || pattern.test(text)) holders.push(at);
  }
  const visible = holders.filter((at) => !texts[at].hidden);
  return holders.length > most ? [] : visible.length > 0 ? visible : holders;
}

/** The distinctive names that no text has in any spelling. A false alarm costs more than silence, so this is lenient. */
export function missingNames(names: Name[], texts: Iterable<string>): string[] {
  let wanted = names.filter((name) => name.isDistinctive).map(({ text }) => ({
    text,
    patterns: lenientPatterns(text),
  }));
  for (const text of texts) {
    if (wanted.length === 0) break;
    for (const name of wanted) name.patterns = name.patterns.filter((pattern) => !pattern.test(text));
    wanted = wanted.filter(({ patterns }) => patterns.length > 0);
  }
  return wanted.map(({ text }) => text);
}
