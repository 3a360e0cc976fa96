import { stemmer } from "stemmer";
import type { Name } from "./names.ts";
import type { Rankable } from "./signals.ts";

/** A name in more texts than this is a subject, and ranking tells its texts apart. */
const MOST_HOLDERS = 8;
/** A request's id may be on many lines of a log, and all of them are about it. */
const MOST_HOLDERS_OF_AN_ID = 100;
/** How many texts of a rare name are sure to be shown. */
const MOST_SHOWN = 3;
const MARKS = /[^\p{L}\p{N}]+/u;

/** A name of the question that few texts hold. */
export interface RareName extends Name {
  holders: number[];
  /** It is a serial number or a hash, which stands for one thing alone. */
  isId: boolean;
}

export function rareNames(names: Name[], texts: Rankable[]): RareName[] {
  return names.map((name) => {
    const isId = name.isDistinctive && /\d{4}|^(?=.*\d)[\da-f-]{7,}$|^(\w*?\d[a-z]){3}/i.test(name.text);
    return { ...name, isId, holders: holdersOf(name.text, texts, isId ? MOST_HOLDERS_OF_AN_ID : MOST_HOLDERS) };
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

/** The texts that hold a name as a whole word, or none if more than `most` do. A heading counts for the first text under it. */
function holdersOf(name: string, texts: Rankable[], most: number): number[] {
  const spelled = name.split(/\s+/).map((word) =>
    word.replace(/[^\p{L}\p{N}]/gu, (mark) => `\\\\?\\u{${mark.codePointAt(0)!.toString(16)}}`)
  ).join("[\\s`*]+");
  // 1.2 is not in 1.2.3, nor --force in --force-with-lease. Scripts without spaces have no word ends.
  const before = /^\d/.test(name) ? "(?<!\\d\\.?|[a-uw-z])" : /^[\w-]/.test(name) ? "(?<![a-z\\d_])" : "";
  const after = /\d$/.test(name)
    ? "(?![a-z]|\\.?\\d)"
    : name[0] === "-"
    ? "(?![\\w-])"
    : /\w$/.test(name)
    ? "(?!\\w)"
    : "";
  const pattern = new RegExp(before + spelled + after, "iu");
  const quick = new RegExp(name.match(/[a-z\d]+/gi)?.sort((a, b) => b.length - a.length)[0] ?? "", "i");
  const holders: number[] = [];
  const holds = (text: string): boolean => quick.test(text) && pattern.test(text);
  for (let at = 0; at < texts.length && holders.length <= most; at++) {
    const { text, headings } = texts[at];
    const above = texts[at - 1]?.headings;
    if (
      holds(text) || (headings !== above && headings.some((title, depth) => title !== above?.[depth] && holds(title)))
    ) {
      holders.push(at);
    }
  }
  const visible = holders.filter((at) => !texts[at].hidden);
  return holders.length > most ? [] : visible.length > 0 ? visible : holders;
}

/** The distinctive names that no text has in any spelling. A false alarm costs more than silence, so this is lenient. */
export function missingNames(names: Name[], texts: Iterable<string>): string[] {
  let wanted = names.filter((name) => name.isDistinctive).map(({ text }) => ({ text, patterns: spellingsOf(text) }));
  for (const text of texts) {
    if (wanted.length === 0) break;
    for (const name of wanted) name.patterns = name.patterns.filter((pattern) => !pattern.test(text));
    wanted = wanted.filter(({ patterns }) => patterns.length > 0);
  }
  return wanted.map(({ text }) => text);
}

/** Patterns that must each be found somewhere for the name to count as present. */
function spellingsOf(name: string): RegExp[] {
  if (/^\p{Lu}+s?$/u.test(name)) {
    const letters = [...name.replace(/s$/, "")];
    const spelledOut = letters.join("\\p{Ll}+[ -](?:(?:of|and|for) )?");
    const anyCase = letters.map((letter) => `[${letter}${letter.toLowerCase()}]`).join("\\.?");
    return [new RegExp(`${letters.join("")}|(?<!\\p{L})${anyCase}s?(?!\\p{Ll})|${spelledOut}`, "u")];
  }
  // A manual may give `sort` under the heading `list`, and never write `list.sort`.
  const members = /^[\p{L}_][\w]*((\.|::|\/)[\p{L}_]\w*)+$/u.test(name) ? name.split(/\.|::|\//).slice(-1) : [name];
  return members.map((member) => {
    const stem = /^\p{Lu}\p{Ll}+$/u.test(member)
      ? member.slice(0, Math.max(4, stemmer(member).length - 1))
      : member.replace(/(?<=\p{L}{3})s$/u, "");
    const parts = stem.replace(/^v(?=\d)/, "").split(
      new RegExp(`${MARKS.source}|(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{L})(?=\\d)`, "u"),
    ).filter(Boolean);
    return new RegExp(
      `${/^\d/.test(parts[0]) ? "(?<!\\d)" : ""}${parts.join("[^\\p{L}\\p{N}]{0,8}")}${
        /\d$/.test(stem) ? "(?!\\d)" : ""
      }`,
      "iu",
    );
  });
}
