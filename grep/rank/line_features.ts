import type { Features } from "../../lib/rank/linear_model.ts";
import type { Findings } from "./look_up.ts";
import { isNamed, namingLine, type RankedDeclaration } from "./ranked.ts";

/** A line that may be worth printing alone, before it is scored. */
export interface MatchingLine {
  line: number;
  /** Where its rarest needle starts. */
  column: number;
  /** One over the number of lines that its rarest guess is on, or 0. */
  guessShare: number;
  within?: RankedDeclaration;
  features: Features;
}

/** The IDFs that a line has, added up by their kind. */
interface Sums {
  words: number;
  guess: number;
  pattern: number;
  literal: number;
  column?: number;
  guessShare?: number;
}

const COMMENT = /^\s*(?:\/\/|\/?\*|#|--|<!--|""")/;
/** In place of the score of a declaration that has none. */
const LEAST_SCORE = 1e-6;
const LIKELY_FROM = 0.03;
const USUAL_IDF = 5;
/** How far the words of a line reach down and up. Comments stand above what they explain. */
const REACH = { down: 5, up: 2 };

/**
 * The lines of a file that have a word of the question or a needle, or name a likely declaration; in order.
 * `lag` is its score less the best file's.
 */
export function matchingLines(
  { terms, needles, spellings }: Findings,
  file: number,
  lag: number,
  lines: string[],
  declarations: RankedDeclaration[],
): MatchingLine[] {
  const sums = new Map<number, Sums>(), nearby = new Float32Array(lines.length + REACH.down + 2);
  const sumsOf = (line: number): Sums =>
    sums.get(line) ?? sums.set(line, { words: 0, guess: 0, pattern: 0, literal: 0 }).get(line)!;
  for (const { inText, idf, titleWeight } of [...terms, ...spellings]) {
    let reached = 0;
    for (const line of titleWeight > 0 ? new Set(inText.linesIn(file)) : []) {
      sumsOf(line).words += idf * titleWeight;
      for (let near = Math.max(reached + 1, line - REACH.up); near <= line + REACH.down; near++) {
        nearby[near] += idf * titleWeight;
      }
      reached = line + REACH.down;
    }
  }
  for (const { kind, idf, lineCount, linesIn, columnIn } of needles.toSorted((a, b) => b.idf - a.idf)) {
    for (const line of linesIn(file)) {
      const column = columnIn(lines[line - 1] ?? "");
      if (column < 0) continue;
      sumsOf(line)[kind] += idf;
      sumsOf(line).column ??= column;
      if (kind === "guess") sumsOf(line).guessShare ??= 1 / lineCount;
    }
  }
  const naming = new Map(
    declarations.filter((one) => one.score > 0 && isNamed(one)).map((one) => [namingLine(lines, one), one.score]),
  );
  for (const [line, score] of naming) if (score >= LIKELY_FROM) sumsOf(line);

  let at = 0;
  return [...sums.keys()].filter((line) => line <= lines.length).sort((a, b) => a - b).map((line) => {
    while (declarations[at]?.end < line) at++;
    const within = declarations[at]?.commentStart <= line ? declarations[at] : undefined;
    const { words, guess, pattern, literal, column = 0, guessShare = 0 } = sums.get(line)!;
    const features = {
      declaration: Math.log(within?.score || LEAST_SCORE) / 4,
      words: Math.sqrt(words / USUAL_IDF),
      nearby: Math.sqrt(nearby[line] / USUAL_IDF),
      guesses: Math.sqrt(guess / USUAL_IDF),
      patterns: Math.sqrt(pattern / USUAL_IDF),
      literals: Math.sqrt(literal / USUAL_IDF),
      defines: Number(naming.has(line)),
      isComment: Number(COMMENT.test(lines[line - 1])),
      file: lag / 4,
    };
    return { line, column, guessShare, within, features };
  });
}
