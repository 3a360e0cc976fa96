import type { CodeIndex } from "../index/code_index.ts";
import { codeTerms, codeTermsOf, IMPORTS, NAMED } from "../index/code_terms.ts";
import { moduleOf } from "../index/file_kind.ts";
import type { Candidate } from "./candidates.ts";
import type { Findings } from "./look_up.ts";
import { mentionStrength } from "./mentions.ts";
import { type Evidence, largest, scaled } from "./model.ts";
import { passageScores } from "./passage_scores.ts";
import type { Mention } from "./question.ts";
import type { WordScores } from "./word_scores.ts";

const MAX_PASSAGE_LINES = 60;
const LEGACY = /(?:^|[/_.-])(?:compat|legacy|deprecated|extern|third_?party|vendored|generated|min|pb2?)[/_.]/i;
const ONLY_DECLARES = /\.(?:d\.[cm]?ts|pyi)$/;
const PACKAGE_FILE = /(?:^|\/)(?:__init__\.py|index\.\w+|mod\.rs|package-info\.java)$/;

/** The evidence for each of the `close` candidates. `all` are the files with any word of the question. */
export function fileEvidence(
  findings: Findings,
  index: CodeIndex,
  scores: WordScores,
  close: Candidate[],
  all: Candidate[],
): Evidence[] {
  const matches = new Float32Array(index.files.length);
  for (const { file, match } of all) matches[file] = match;
  const shares = scaled(
    close.map(({ file }) => {
      const row = { ...passageEvidence(findings, file), ...neighbourEvidence(index, file, matches) };
      for (const rule in scores) row[rule] = scores[rule as keyof WordScores][file];
      return row;
    }),
    0.5,
  );
  return close.map(({ file }, at) => Object.assign(shares[at], pathEvidence(findings, file), priors(findings, file)));
}

/** The question's words close together. Passages run from one definition to the next. */
function passageEvidence(findings: Findings, file: number): Evidence {
  const starts = [1];
  for (const next of [...findings.definitions.linesIn(file), findings.files[file].lineCount + 1]) {
    while (next - starts.at(-1)! > MAX_PASSAGE_LINES * 1.5) starts.push(starts.at(-1)! + MAX_PASSAGE_LINES);
    if (next - starts.at(-1)! > 2) starts.push(next);
  }
  const { words, titleWords, line, pairs, quote, definedName } = passageScores(findings, file, starts);
  return {
    firstPassage: titleWords[0],
    bestPassage: largest(words),
    bestTitlePassage: largest(titleWords),
    bestPassages: words.sort().slice(-4).reduce((sum, score) => sum + score, 0),
    bestLine: largest(line),
    pairs: largest(pairs),
    allPairs: Math.log1p(pairs.reduce((sum, score) => sum + score, 0)),
    quote: largest(quote) ** 2,
    bestDefinedName: largest(definedName),
  };
}

/** What the files that import this one, and the tests that are named after it, say of it. */
function neighbourEvidence(index: CodeIndex, file: number, matches: Float32Array): Evidence {
  const [term = ""] = codeTermsOf(moduleOf(index.files[file].path).name.replace(/\W/g, "_"));
  const namesakes = index.postings(NAMED + term).files;
  const importers = index.postings(IMPORTS + term).files.filter((other) => other !== file);
  const isTest = (other: number): boolean => index.files[other].kind === "test" && other !== file;
  return {
    imported: Math.log1p(importers.length),
    importedByMatch: largest(importers.map((other) => matches[other])),
    testMatches: largest(namesakes.filter(isTest).map((other) => matches[other])),
  };
}

function pathEvidence({ question, files, terms, spellings }: Findings, file: number): Evidence {
  const { path } = files[file];
  const own = moduleOf(path).name.split(/[^\p{L}\p{N}_]+/u).flatMap((word) => {
    const parts = codeTerms(word);
    return parts.length > 1 ? parts.slice(1) : parts;
  });
  const title = [...terms, ...spellings].filter(({ titleWeight }) => titleWeight > 0);
  const [whole] = codeTerms(moduleOf(path).name.replace(/\W/g, "_"));
  const asked = (part: string): number =>
    largest(title.map(({ term, titleWeight }) => term === part ? titleWeight : 0));
  const contains = (part: string): boolean =>
    title.some(({ term, titleWeight }) => titleWeight === 1 && term.length > 3 && part.includes(term));
  const mentioned = (source: Mention["source"]): number =>
    largest(question.mentions.map((one) => one.source === source ? one.depth * mentionStrength(one, path) : 0));
  const covered = Math.max(asked(whole), own.reduce((sum, part) => sum + asked(part), 0) / (own.length || 1));
  return {
    nameCovered: covered,
    nameIsAsked: Number(covered === 1),
    nameContains: Number(own.some(contains)),
    nameIsName: largest(question.names.map(({ word, certainty }) => codeTerms(word)[0] === whole ? certainty : 0)),
    pathMentioned: mentioned("path"),
    inStackTrace: mentioned("frame"),
    moduleMentioned: mentioned("module"),
  };
}

/** What makes a file a likely answer to any question. */
function priors({ files, question, definitions }: Findings, file: number): Evidence {
  const { path, kind, termCount, lineCount } = files[file];
  const is = (other: string): number => Number(kind === other && kind !== question.asksFor);
  return {
    isTest: is("test"),
    isExample: is("example"),
    isDoc: is("doc"),
    isData: is("data"),
    isLegacy: Number(LEGACY.test(path) || ONLY_DECLARES.test(path) || termCount > lineCount * 60),
    isPackageFile: Number(PACKAGE_FILE.test(path)),
    isHeader: Number(/\.h(?:pp)?$/.test(path)),
    length: Math.log1p(Math.min(termCount, 30_000)) / 5,
    definitions: Math.log1p(Math.min(definitions.countIn(file), 300)) / 5,
    depth: Math.log(path.split("/").length),
  };
}
