import type { CodeIndex } from "../../lib/tree/index/code_index.ts";
import { codeTerms, codeTermsOf } from "../../lib/tree/index/code_terms.ts";
import { identifierParts, wordsOf } from "../../lib/text/terms.ts";
import { postingsHolding } from "./fragments.ts";
import type { LineReader, Needle } from "./needle.ts";
import type { Pattern } from "./patterns.ts";
import { findGuess, findLiteral } from "./phrases.ts";

/** What to look for line by line. */
export interface Sought {
  guesses: string[];
  literals: string[];
  patterns: Pattern[];
  /** Words and phrases of the question that are reported if the tree lacks them. */
  keyWords: string[];
}

/** What was found of it. */
export interface Sightings {
  /** Those that occur. */
  needles: Needle[];
  /** The guesses and key words that no file has. */
  missing: string[];
  /** Those that only vendored, generated, lock and translation files have. */
  onlySecondary: string[];
}

export async function findNeedles(
  { guesses, literals, patterns, keyWords }: Sought,
  index: CodeIndex,
  read: LineReader,
): Promise<Sightings> {
  const needles: Needle[] = [], missing = new Map<string, string>(), onlySecondary = new Map<string, string>();
  const isOwn = (files: number[]): boolean => files.some((file) => !index.files[file].secondary);
  for (const text of literals) {
    const needle = await findLiteral(text, index, read);
    if (needle?.lineCount) needles.push({ ...needle, isExact: patterns.length === 0 });
  }
  const isKnown = (text: string): boolean =>
    needles.some((needle) => needle.text === text) ||
    wordsOf(text)[0] === text && isOwn(index.postings(codeTerms(text)[0] ?? "").files);
  for (const text of new Set([...keyWords.filter((text) => !isKnown(text)), ...guesses])) {
    const needle = await findGuess(text, index, read);
    if (needle && guesses.includes(text)) needles.push(needle);
    if (isOwn(needle?.files ?? []) || isElsewhere(text, index)) continue;
    (needle ? onlySecondary : missing).set(text.toLowerCase(), text);
  }
  if (patterns.length) {
    const { findPatterns } = await import("./patterns.ts");
    needles.push(...(await findPatterns(patterns, index, read)).filter(({ lineCount }) => lineCount > 0));
  }
  return { needles, missing: [...missing.values()], onlySecondary: [...onlySecondary.values()] };
}

/** Whether text that was not found may still be in a path, or inside a longer word that the project wrote. */
function isElsewhere(text: string, index: CodeIndex): boolean {
  if (!codeTermsOf(text).length) return true;
  const inWords = postingsHolding(wordsOf(text).flatMap(identifierParts).join(""), index);
  if (!inWords || inWords.some(({ files }) => files.some((file) => !index.files[file].secondary))) return true;
  const inPath = new RegExp(wordsOf(text).join("\\W"), "i");
  return index.files.some(({ path }) => inPath.test(path));
}
