import { escapePattern } from "../../lib/text/escape_pattern.ts";
import { identifierParts, wordsOf } from "../../lib/text/terms.ts";
import type { CodeIndex, Postings } from "../../lib/tree/index/code_index.ts";
import { codeTerms, codeTermsOf, partsOf } from "../../lib/tree/index/code_terms.ts";
import { postingsHolding } from "./fragments.ts";
import { type LineReader, type Needle, type Occurrences, occurrences } from "./needle.ts";

/** A shorter guess is inside other words by chance. */
const SHORTEST_INSIDE_WORDS = 5;
/** The order of a guess's first words is checked. */
const ORDERED_PARTS = 6;
/** So many files are read to find a guess's words in order. If there are more, it is taken to be in one of them. */
const MAX_CHECKED_FILES = 20;
/** A literal in more files than this is too common to tell anything, or to list. */
const MAX_LITERAL_FILES = 400;

/**
 * The lines that have a guess in any naming style or inflection: `grace period` is in `GRACE_PERIOD` and `gracePeriods`.
 * They come from the index, which does not know the order of the words on a line; `columnIn` checks it. Undefined if
 * no line has the guess.
 */
export async function findGuess(text: string, index: CodeIndex, read: LineReader): Promise<Needle | undefined> {
  const parts = wordsOf(text).flatMap(identifierParts), joined = parts.join("");
  const terms = [...new Set(partsOf(text))];
  // The index has no stop words, and `is_valid` is not just any `valid`.
  const needsStopWord = terms.length === 1 && parts.length > 1 && wordsOf(text).length === 1;
  const groups = [needsStopWord ? codeTerms(text).slice(0, 1) : terms].filter(({ length }) => length)
    .map((group) => group.map((term) => index.postings(term)));
  if (joined.length >= SHORTEST_INSIDE_WORDS) {
    // `paypal` is no term of `PayPalClient`, nor `keep alive` of `tcpkeepalive`.
    const isCovered = (word: string): boolean =>
      !needsStopWord && terms.every((term) => codeTermsOf(word).includes(term));
    const fragments = needsStopWord ? [joined, parts.join("_")] : [joined];
    const inside = fragments.flatMap((fragment) => postingsHolding(fragment, index, isCovered) ?? []);
    groups.push(
      ...[...inside, index.postings(codeTerms(joined)[0] ?? joined)].filter((one) =>
        one !== groups[0]?.[0] || groups[0].length > 1
      ).map((one) => [one]),
    );
  }
  const found = linesWithAny(groups);
  const inOrder = new RegExp(
    parts.slice(0, ORDERED_PARTS).map(uninflected).join("[a-z]{0,5}[^\\p{L}\\p{N}]{0,4}"),
    "iu",
  );
  const needle: Needle = { kind: "guess", text, ...found, columnIn: (line) => line.search(inOrder) };
  if (found.files.length > (parts.length > 1 ? MAX_CHECKED_FILES : 0)) return needle;
  for (const file of found.files) {
    const lines = await read(file);
    if (found.linesIn(file).some((line) => inOrder.test(lines[line - 1] ?? ""))) return needle;
  }
}

/** The lines that have a literal as written. Undefined if it is too common. */
export async function findLiteral(text: string, index: CodeIndex, read: LineReader): Promise<Needle | undefined> {
  const isName = wordsOf(text)[0] === text;
  const terms = wordsOf(text).flatMap((word) => codeTerms(word).slice(0, 1));
  const likely = terms.length ? linesWithAny([terms.map((term) => index.postings(term))]) : undefined;
  if (!likely || likely.files.length > MAX_LITERAL_FILES) return undefined;
  // A message may start with a capital in one place and without in another.
  const written = new RegExp(
    `${/^\w/.test(text) ? "\\b" : ""}${escapePattern(text)}${/\w$/.test(text) ? "\\b" : ""}`,
    isName ? "" : "i",
  );
  const found = new Map<number, number[]>();
  for (const file of likely.files) {
    const lines = await read(file);
    const own = likely.linesIn(file).filter((line) => written.test(lines[line - 1] ?? ""));
    if (own.length) found.set(file, own);
  }
  return { kind: "literal", text, ...occurrences(found), columnIn: (line) => line.search(written) };
}

/** The lines that are in all the postings of at least one group. */
function linesWithAny(groups: Postings[][]): Occurrences {
  if (groups.length === 1 && groups[0].length === 1) {
    // A common word has many lines, and few of them will be asked for.
    const [[postings]] = groups, lineCount = postings.counts.reduce((sum, count) => sum + count, 0);
    return { files: postings.files, lineCount, linesIn: (file) => [...new Set(postings.linesIn(file))] };
  }
  const found = new Map<number, number[]>();
  for (const group of groups) {
    const [rarest, ...others] = group.toSorted((a, b) => a.files.length - b.files.length);
    for (const file of rarest.files) {
      if (!others.every((postings) => postings.countIn(file))) continue;
      const lines = others.reduce((lines, postings) => shared(lines, postings.linesIn(file)), rarest.linesIn(file));
      if (lines.length) found.set(file, found.get(file)?.concat(lines) ?? lines);
    }
  }
  for (const [file, lines] of found) if (lines.length > 1) found.set(file, [...new Set(lines)].sort((a, b) => a - b));
  return occurrences(found);
}

function shared(first: number[], second: number[]): number[] {
  let at = 0;
  return first.filter((line) => {
    while (second[at] < line) at++;
    return second[at] === line;
  });
}

/** The start that a word shares with its other inflections. */
function uninflected(word: string): string {
  const [stem = word] = codeTerms(word);
  let length = 0;
  while (length < word.length && word[length] === stem[length]) length++;
  return word.slice(0, length) || word;
}
