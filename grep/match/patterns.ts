import { RE2JS } from "re2js";
import { messageOf, usageError } from "../../lib/io/failure.ts";
import type { CodeIndex } from "../../lib/tree/index/code_index.ts";
import { filesHolding } from "./fragments.ts";
import { type LineReader, type Needle, occurrences } from "./needle.ts";
import { alternativesOf, hasCapital, type Requirement, requirementOf } from "./pattern_syntax.ts";

/** One alternative of a pattern. Each is ranked apart, so that a rare one is not drowned by a common one. */
export interface Pattern {
  text: string;
  regex: RE2JS;
}

/** RE2 takes linear time, so only a huge pattern on a huge tree comes near this. */
const MAX_SECONDS = 15;
const MAX_INSTRUCTIONS = 5000;

/** Compiles patterns in RE2's syntax, which is ripgrep's. Case is ignored unless the pattern has a capital. */
export function compilePatterns(written: string[]): Pattern[] {
  return written.flatMap((pattern) => {
    const flags = hasCapital(pattern) ? 0 : RE2JS.CASE_INSENSITIVE;
    const refuse = (cause: string): never => {
      throw usageError(`The pattern ${JSON.stringify(pattern)} ${cause}.`);
    };
    let whole: RE2JS;
    try {
      whole = RE2JS.compile(pattern, flags);
    } catch (error) {
      return refuse(
        /\(\?<?[=!]|\\[1-9]/.test(pattern)
          ? "has look-around or a backreference, which are not supported"
          : `is not valid: ${messageOf(error).replace(/^error parsing regexp: /, "")}`,
      );
    }
    if (whole.programSize() > MAX_INSTRUCTIONS) refuse("is too large; use smaller repeats");
    if (/(?<!\\)(?:\\\\)*\\n|\n/.test(pattern.replace(/\[\^[^\]]*\]/g, ""))) {
      refuse("has a line break, but lines are matched one at a time");
    }
    return alternativesOf(pattern).map((text) => ({ text, regex: RE2JS.compile(text, flags) }));
  });
}

/** Every line that matches. Only the files that hold a pattern's literal parts are read. */
export async function findPatterns(patterns: Pattern[], index: CodeIndex, read: LineReader): Promise<Needle[]> {
  const searches = patterns.map((pattern) => {
    const requirement = requirementOf(pattern.text), found = new Map<number, number[]>();
    // The built-in engine is much quicker, and safe for plain words.
    const screen = new RegExp(wordsFor(requirement).join("|"), "i");
    return { ...pattern, within: filesMeeting(requirement, index), screen, found };
  });
  let spent = 0;
  for (let file = 0; file < index.files.length; file++) {
    let lines: string[] | undefined;
    for (const { text, regex, within, screen, found } of searches) {
      if (within && !within.has(file)) continue;
      lines ??= await read(file);
      const started = Date.now(), matching: number[] = [];
      for (let at = 0; at < lines.length; at++) {
        if (screen.test(lines[at]) && regex.test(lines[at])) matching.push(at + 1);
      }
      if (matching.length) found.set(file, matching);
      if ((spent += Date.now() - started) > MAX_SECONDS * 1000) {
        throw usageError(
          `The pattern ${JSON.stringify(text)} ran for over ${MAX_SECONDS} s; simplify it, or narrow the root.`,
        );
      }
    }
  }
  return searches.map(({ text, regex, found }) => ({
    kind: "pattern",
    text,
    isExact: true,
    ...occurrences(found),
    columnIn(line): number {
      const matcher = regex.matcher(line);
      return matcher.find() ? matcher.start() : -1;
    },
  }));
}

/** Undefined if any file may. */
function filesMeeting(requirement: Requirement, index: CodeIndex): Set<number> | undefined {
  if (typeof requirement === "string") return filesHolding(requirement, index);
  const parts = ("all" in requirement ? requirement.all : requirement.any).map((part) => filesMeeting(part, index));
  const known = parts.filter((files) => files !== undefined);
  if ("any" in requirement) {
    return known.length < parts.length ? undefined : new Set(known.flatMap((files) => [...files]));
  }
  return known.length ? new Set([...known[0]].filter((file) => known.every((files) => files.has(file)))) : undefined;
}

/** Words of which every match has one. The empty word stands for any line. */
function wordsFor(requirement: Requirement): string[] {
  if (typeof requirement === "string") return [requirement];
  if ("any" in requirement) return requirement.any.flatMap(wordsFor);
  const shortest = (words: string[]): number => Math.min(...words.map(({ length }) => length));
  return requirement.all.map(wordsFor).reduce((best, words) => shortest(words) > shortest(best) ? words : best, [""]);
}
