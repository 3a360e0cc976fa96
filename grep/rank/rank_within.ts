import { bestFirst, largest, scoreOf, softmax } from "../../lib/rank/linear_model.ts";
import { exactLines } from "../match/needle.ts";
import { clipLine } from "../packet/source_lines.ts";
import { type Declaration, declarationsIn } from "../parse/declarations.ts";
import { markedLines } from "./boilerplate.ts";
import { declarationFeatures, hasWord } from "./declaration_features.ts";
import { matchingLines } from "./line_features.ts";
import type { Findings } from "./look_up.ts";
import type { ScoredFile } from "./rank_files.ts";
import type { RankedFile } from "./ranked.ts";
import { DECLARATION_WEIGHTS, LINE_WEIGHTS } from "./weights.ts";

/** A ranked file that has been read. */
export interface ReadFile extends ScoredFile {
  text: string;
  guessed?: string;
}

/** Puts the definition of the name that a question is about ahead of its uses. The labels have too few to fit it. */
const SUBJECT_BONUS = 5;

const LEAST_MASS = 3e-4;
const INLINE_TEST = /(?:^|\.)tests?[_.]/;

/** Parses some files, the best first, and scores their declarations and matching lines against each other. */
export function rankWithin(findings: Findings, read: ReadFile[]): RankedFile[] {
  const { reportness } = findings.question;
  const files = read.map((one) => {
    const { kind } = findings.files[one.file], { lines, boilerplate } = markedLines(one.text, kind);
    return { ...one, kind, lines, boilerplate, declarations: declarationsIn(one.path, one.text, undefined, lines) };
  });

  const rows = declarationFeatures(findings, files);
  const logits = files.map(({ declarations, lines, boilerplate }, place) =>
    rows[place].map((row, at) =>
      hasWord(row) && hasOwnText(declarations[at], lines, boilerplate)
        ? scoreOf(row, DECLARATION_WEIGHTS, reportness) + row.isSubject * SUBJECT_BONUS
        : -Infinity
    )
  );
  const best = largest(logits.flat(), -Number.MAX_VALUE);

  const ranked = files.map(({ file, path, text, guessed, kind, score, lines, boilerplate }, place) => {
    const declarations = files[place].declarations.map((one, at) => (
      { ...one, path, score: Math.exp(logits[place][at] - best), features: rows[place][at] }
    ));
    const exact = new Set(exactLines(findings.needles, file));
    const matches = matchingLines(findings, file, score - files[0].score, lines, declarations)
      .filter(({ line }) => !boilerplate[line] || exact.has(line))
      .map(({ line, column, guessShare, within, features }) => ({
        path,
        line,
        text: clipLine(lines[line - 1], column),
        within,
        guessShare: kind === "test" || INLINE_TEST.test(within?.name ?? "") ? 0 : guessShare,
        isExact: exact.has(line),
        isImport: Boolean(boilerplate[line]),
        features: boilerplate[line] ? undefined : features,
        score: 0,
      }));
    return { path, text, guessed, kind, lines, boilerplate, declarations, matches };
  });
  const scored = ranked.flatMap(({ matches }) => matches).filter(({ features }) => features);
  softmax(Float64Array.from(scored, ({ features }) => scoreOf(features!, LINE_WEIGHTS, reportness)))
    .forEach((probability, at) => scored[at].score = probability);
  return ranked;
}

/** For a bug report, a file with likely declarations moves up. `scored` are the same files as the index ranked them. */
export function byDeclarations(files: RankedFile[], scored: ScoredFile[], { question }: Findings): RankedFile[] {
  if (question.reportness < 0.5) return files;
  const scores = files.map(({ declarations }, at) =>
    scored[at].score + Math.log(declarations.reduce((sum, { score }) => sum + score, LEAST_MASS)) / 2
  );
  return bestFirst(scores).map((at) => files[at]);
}

function hasOwnText({ start, end }: Declaration, lines: string[], boilerplate: Uint8Array): boolean {
  for (let line = start; line <= end; line++) if (!boilerplate[line] && lines[line - 1].trim()) return true;
  return false;
}
