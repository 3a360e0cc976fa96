import type { Features } from "../../lib/rank/linear_model.ts";
import type { Findings } from "./look_up.ts";
import { isNamed, namingLine, type RankedDeclaration } from "./ranked.ts";

/** A line with a word of the question or a needle, before it is scored. */
export interface MatchingLine {
  line: number;
  /** Where its rarest needle starts. */
  column: number;
  within?: RankedDeclaration;
  features: Features;
}

const COMMENT = /^\s*(?:\/\/|\/?\*|#|--|<!--|""")/;
/** In place of the score of a declaration that has none. */
const LEAST_SCORE = 1e-6;
const LIKELY_FROM = 0.03;
const USUAL_IDF = 5;

/** The matching lines of one file, in order. */
export function matchingLines(
  { terms, needles, spellings }: Findings,
  file: number,
  lines: string[],
  declarations: RankedDeclaration[],
): MatchingLine[] {
  const sums = new Map<number, { words: number; guess: number; pattern: number; literal: number; column?: number }>();
  const sumsOf = (line: number) =>
    sums.get(line) ?? sums.set(line, { words: 0, guess: 0, pattern: 0, literal: 0 }).get(line)!;
  for (const { inText, idf, titleWeight } of [...terms, ...spellings]) {
    if (titleWeight > 0) { for (const line of new Set(inText.linesIn(file))) sumsOf(line).words += idf * titleWeight; }
  }
  for (const { kind, idf, linesIn, columnIn } of needles.toSorted((a, b) => b.idf - a.idf)) {
    for (const line of linesIn(file)) {
      const column = columnIn(lines[line - 1] ?? "");
      if (column < 0) continue;
      sumsOf(line)[kind] += idf;
      sumsOf(line).column ??= column;
    }
  }

  // A likely declaration is best shown by the line that names it, whatever words that has.
  const naming = new Map(
    declarations.filter((one) => one.score > 0 && isNamed(one)).map((one) => [namingLine(lines, one), one.score]),
  );
  for (const [line, score] of naming) if (score >= LIKELY_FROM) sumsOf(line);

  let at = 0;
  const found = [...sums.keys()].filter((line) => line <= lines.length).sort((a, b) => a - b).map((line) => {
    while (declarations[at]?.end < line) at++;
    return { line, within: declarations[at]?.commentStart <= line ? declarations[at] : undefined };
  });
  return found.map(({ line, within }) => {
    const { words, guess, pattern, literal, column = 0 } = sums.get(line)!;
    const text = lines[line - 1];
    const features = {
      declaration: Math.log(within?.score || LEAST_SCORE) / 4,
      words: Math.sqrt(words / USUAL_IDF),
      guesses: Math.sqrt(guess / USUAL_IDF),
      patterns: Math.sqrt(pattern / USUAL_IDF),
      literals: Math.sqrt(literal / USUAL_IDF),
      defines: Number(naming.has(line)),
      isComment: Number(COMMENT.test(text)),
    };
    return { line, column, within, features };
  });
}
