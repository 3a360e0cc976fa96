import type { Ask } from "../../select/choice.ts";
import { idf, saturatedTf } from "../../rank/bm25.ts";
import type { CodeIndex, Postings } from "../../tree/index/code_index.ts";
import { codeTermsOf, DEFINITION } from "../../tree/index/code_terms.ts";
import { TITLE_LINE, withHyphensJoined } from "./lines.ts";

/** A place in the index's files, and how well that document answers. Only the order of scores means something. */
export interface ScoredDocument {
  file: number;
  score: number;
}

interface Term {
  weight: number;
  postings: Postings;
}

/** How many documents are looked at passage by passage. */
const CLOSE_DOCUMENTS = 150;
const MOST_TERMS = 200;
/** What each counts for, beside a word of the question in the passage itself. */
const SHARES = { guess: 0.8, heading: 0.8, neighbour: 0.25, wholeDocument: 0.3 };

/** The documents that have a word of the question or the guesses, the best first. */
export function scoreDocuments(index: CodeIndex, ask: Ask): ScoredDocument[] {
  const { files } = index, terms = weightedTerms(index, ask);
  const meanLength = files.reduce((sum, { termCount }) => sum + termCount, 0) / files.length;
  const whole = new Float64Array(files.length);
  for (const { weight, postings } of terms) {
    postings.files.forEach((file, at) => {
      whole[file] += weight * saturatedTf(postings.counts[at], files[file].termCount / meanLength, 1.2, 0.5);
    });
  }
  const headings = index.postings(DEFINITION);
  return [...whole.keys()].filter((file) => whole[file] > 0).sort((a, b) => whole[b] - whole[a])
    .slice(0, CLOSE_DOCUMENTS).map((file) => {
      const { lineCount, termCount } = files[file];
      const score = bestPassage(terms, file, lineCount, headings.linesIn(file)) + SHARES.wholeDocument * whole[file];
      // A long document has a good passage more often by chance, and costs more to read.
      return { file, score: score * (1 - 0.03 * Math.log1p(termCount / 3000)) };
    }).sort((a, b) => b.score - a.score);
}

function weightedTerms(index: CodeIndex, { question, expect }: Ask): Term[] {
  const shares = new Map(codeTermsOf(withHyphensJoined(question)).map((term) => [term, 1]));
  for (const term of codeTermsOf(withHyphensJoined(expect.join(" ")))) {
    if (!shares.has(term)) shares.set(term, SHARES.guess);
  }
  const passages = index.files.reduce((sum, { lineCount }) => sum + lineCount, 0);
  return [...shares].slice(0, MOST_TERMS).map(([term, share]) => {
    const postings = index.postings(term);
    const uses = postings.counts.reduce((sum, count) => sum + count, 0);
    return { weight: share * idf(Math.min(uses, passages), passages), postings };
  });
}

/** BM25 of a document's best passage, in which its neighbours and its heading count too. Menus do not. */
function bestPassage(terms: Term[], file: number, lineCount: number, headings: number[]): number {
  const scores = new Float32Array(lineCount + 2), counts = new Float32Array(lineCount + 2);
  const sectionEnds = new Map(headings.map((line, at) => [line, headings[at + 1] ?? lineCount + 1]));
  for (const { weight, postings } of terms) {
    const lines = postings.linesIn(file).filter((line) => line >= TITLE_LINE);
    if (lines.length === 0) continue;
    counts.fill(0);
    for (const line of lines) {
      counts[line]++;
      counts[line - 1] += SHARES.neighbour;
      counts[line + 1] += SHARES.neighbour;
      const sectionEnd = sectionEnds.get(line) ?? 0;
      for (let below = line + 1; below < sectionEnd; below++) counts[below] += SHARES.heading;
    }
    for (let line = TITLE_LINE; line <= lineCount; line++) {
      if (counts[line] > 0) scores[line] += weight * saturatedTf(counts[line], 1, 0.7);
    }
  }
  return scores.reduce((best, score) => Math.max(best, score), 0);
}
