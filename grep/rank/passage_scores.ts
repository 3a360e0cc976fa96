import { saturatedTf } from "../../lib/rank/bm25.ts";
import type { Findings } from "./look_up.ts";

/** For each kind of features, one number for each passage of a file. */
export interface PassageScores {
  /** BM25 of the whole question. */
  words: Float32Array;
  /** BM25 of its first line. */
  titleWords: Float32Array;
  /** BM25 of the whole question, leaving out comments. */
  codeWords: Float32Array;
  /** The idf of the title's terms on the passage's best line. */
  line: Float32Array;
  /** The idf of the terms that are neighbours in the question and share a line here. */
  pairs: Float32Array;
  /** How much of one line of the question stands on one line here, as a quoted message or statement does. */
  quote: Float32Array;
  /** The IDF of the guesses that it has. */
  guesses: Float32Array;
  /** The IDF of the patterns and literals that it has. */
  exact: Float32Array;
}

/** The lines of a file that have a term, each once, and the term's idf. */
interface Held {
  lines: number[];
  idf: number;
}

const USUAL_LINES = 25;
/** A term on more lines than this shares some with any other by chance. */
const MAX_TELLING_LINES = 150;

/** Scores the passages that start at these lines (ascending), from the lines that the index gives for each term. */
export function passageScores(findings: Findings, file: number, starts: number[]): PassageScores {
  const end = findings.files[file].lineCount + 1;
  const passageAt = new Int32Array(end), isComment = new Uint8Array(end);
  starts.forEach((start, at) => passageAt.fill(at, start, starts[at + 1]));
  const edges = findings.commentEdges.linesIn(file);
  for (let at = 0; at < edges.length; at += 2) isComment.fill(1, edges[at], edges[at + 1]);
  const [words, titleWords, codeWords, line, pairs, quote, guesses, exact] = Array.from(
    { length: 8 },
    () => new Float32Array(starts.length),
  );

  const held = new Map<string, Held>();
  for (const { term, inText, idf, weight, titleWeight } of findings.terms) {
    const lines = inText.linesIn(file);
    let distinct = 0;
    for (let at = 0; at < lines.length;) {
      const passage = passageAt[lines[at]], first = at;
      let inComments = 0;
      for (; at < lines.length && passageAt[lines[at]] === passage; at++) {
        inComments += isComment[lines[at]];
        if (distinct === 0 || lines[at] !== lines[distinct - 1]) lines[distinct++] = lines[at];
      }
      const length = Math.max(1, (passage + 1 < starts.length ? starts[passage + 1] : end) - starts[passage]) /
        USUAL_LINES;
      const strength = idf * saturatedTf(at - first, length, 1.2, 0.5);
      words[passage] += weight * strength;
      titleWords[passage] += titleWeight * strength;
      codeWords[passage] += weight * idf * saturatedTf(at - first - inComments, length, 1.2, 0.5);
    }
    lines.length = distinct;
    held.set(term, { lines, idf });
  }

  const onLine = new Float32Array(end);
  /** Adds up the terms' IDFs by line, and keeps each passage's best. */
  function keepBestLines(into: Float32Array, terms: Held[], worth: (sum: number) => number): void {
    for (const { lines, idf } of terms) for (const at of lines) onLine[at] += idf;
    for (const { lines } of terms) {
      for (const at of lines) {
        into[passageAt[at]] = Math.max(into[passageAt[at]], worth(onLine[at]));
        onLine[at] = 0;
      }
    }
  }

  keepBestLines(
    line,
    findings.terms.filter(({ titleWeight }) => titleWeight > 0).map(({ term }) => held.get(term)!),
    (sum) => sum,
  );
  for (const terms of findings.question.lines) {
    const found = terms.map((term) => held.get(term)).filter((one) => one !== undefined);
    const whole = found.reduce((sum, { idf }) => sum + idf, 0);
    const telling = found.filter(({ lines }) => lines.length > 0 && lines.length <= MAX_TELLING_LINES);
    if (telling.length > 2) keepBestLines(quote, telling, (sum) => sum * (sum / whole) ** 2);
  }
  for (const pair of findings.question.pairs) {
    const first = held.get(pair[0]), second = held.get(pair[1]);
    if (first && second) addSharedLines(pairs, passageAt, first, second);
  }
  for (const { kind, idf, linesIn } of findings.needles) {
    for (const at of new Set(linesIn(file).map((line) => passageAt[line]))) {
      (kind === "guess" ? guesses : exact)[at] += idf;
    }
  }
  return { words, titleWords, codeWords, line, pairs, quote, guesses, exact };
}

/** Credits, once each, the passages in which two terms share a line. */
function addSharedLines(into: Float32Array, passageAt: Int32Array, first: Held, second: Held): void {
  for (let a = 0, b = 0, previous = -1; a < first.lines.length && b < second.lines.length;) {
    const line = first.lines[a];
    if (line === second.lines[b] && passageAt[line] !== previous) {
      into[previous = passageAt[line]] += Math.min(first.idf, second.idf);
    }
    if (line <= second.lines[b]) a++;
    else b++;
  }
}
