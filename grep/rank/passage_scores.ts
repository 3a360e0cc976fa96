import { termStrength } from "../../lib/rank/bm25.ts";
import type { Findings } from "./look_up.ts";

/** Evidence for each passage of one file. */
export interface PassageScores {
  /** BM25 of the whole question. */
  words: Float32Array;
  /** BM25 of its first line. */
  titleWords: Float32Array;
  /** The rarity of the title's terms on the passage's best line. */
  line: Float32Array;
  /** The rarity of the terms that are neighbours in the question and share a line here. */
  pairs: Float32Array;
  /** How much of one line of the question stands on one line here, as a quoted message or statement does. */
  quote: Float32Array;
  /** The rarity of the title's terms in one defined name. */
  definedName: Float32Array;
}

const USUAL_LINES = 25;
/** A term on more lines than this shares some with any other by chance. */
const MAX_TELLING_LINES = 150;

/** Scores the passages that start at these lines (ascending), from the lines that the index gives for each term. */
export function passageScores(findings: Findings, file: number, starts: number[]): PassageScores {
  const { lineCount } = findings.files[file];
  const passageAt = new Int32Array(lineCount + 2);
  starts.forEach((start, at) => passageAt.fill(at, start, starts[at + 1]));
  const [words, titleWords, line, pairs, quote, definedName, counts] = Array.from(
    { length: 7 },
    () => new Float32Array(starts.length),
  );
  const onLine = new Float32Array(lineCount + 2);

  /** Adds up weights by line, and keeps each passage's best in `into`. */
  function bestLines(
    into: Float32Array,
    parts: { lines: number[]; weight: number }[],
    worth = (sum: number): number => sum,
  ): void {
    for (const { lines, weight } of parts) for (const at of lines) onLine[at] += weight;
    for (const { lines } of parts) {
      for (const at of lines) {
        if (onLine[at] > 0) into[passageAt[at]] = Math.max(into[passageAt[at]], worth(onLine[at]));
        onLine[at] = 0;
      }
    }
  }

  const held = new Map<string, { lines: number[]; weight: number }>();
  for (const { term, inText, rarity, weight, titleWeight } of findings.terms) {
    const lines = inText.linesIn(file);
    held.set(term, { lines: distinct(lines), weight: rarity });
    for (const at of lines) counts[passageAt[at]]++;
    for (const at of lines) {
      const passage = passageAt[at];
      if (!counts[passage]) continue;
      const length = (starts[passage + 1] ?? lineCount + 1) - starts[passage];
      const strength = rarity * termStrength(counts[passage], length / USUAL_LINES, 1.2, 0.5);
      words[passage] += weight * strength;
      titleWords[passage] += titleWeight * strength;
      counts[passage] = 0;
    }
  }

  const title = findings.terms.filter(({ titleWeight }) => titleWeight > 0);
  bestLines(line, title.map(({ term }) => held.get(term)!));
  bestLines(
    definedName,
    title.map((term) => ({ lines: distinct(term.inDefinitions.linesIn(file)), weight: term.rarity })),
  );

  const paired = new Set<string>();
  for (const terms of findings.question.lines) {
    const parts = [...new Set(terms)].flatMap((term) => held.get(term) ?? []);
    const whole = parts.reduce((sum, { weight }) => sum + weight, 0);
    const telling = parts.filter(({ lines }) => lines.length > 0 && lines.length <= MAX_TELLING_LINES);
    if (telling.length > 2) bestLines(quote, telling, (sum) => sum * (sum / whole) ** 2);
    for (let at = 1; at < terms.length; at++) {
      const first = held.get(terms[at - 1]), second = held.get(terms[at]);
      if (!first?.lines.length || !second?.lines.length || first === second) continue;
      if (paired.size === paired.add(`${terms[at - 1]} ${terms[at]}`).size) continue;
      let previous = -1;
      eachShared(first.lines, second.lines, (at) => {
        if (passageAt[at] !== previous) pairs[previous = passageAt[at]] += Math.min(first.weight, second.weight);
      });
    }
  }
  return { words, titleWords, line, pairs, quote, definedName };
}

function distinct(sorted: number[]): number[] {
  return sorted.length < 2 ? sorted : sorted.filter((value, at) => at === 0 || value !== sorted[at - 1]);
}

function eachShared(first: number[], second: number[], visit: (value: number) => void): void {
  for (let a = 0, b = 0; a < first.length && b < second.length;) {
    if (first[a] < second[b]) a++;
    else if (first[a] > second[b++]) continue;
    else visit(first[a++]);
  }
}
