import type { CodeIndex } from "../../lib/tree/index/code_index.ts";
import { IMPORTS, NAMED, partsOf, wholeTerm } from "../../lib/tree/index/code_terms.ts";
import { moduleOf } from "../../lib/tree/index/file_kind.ts";
import type { Findings } from "./look_up.ts";
import { type Mention, mentionStrength } from "./mentions.ts";
import { type Features, largest } from "../../lib/rank/linear_model.ts";
import { scaled } from "./scaled.ts";
import { passageScores } from "./passage_scores.ts";
import { priors } from "./priors.ts";
import type { WordFeature, WordScores } from "./word_scores.ts";

const PASSAGE_LINES = 60;

/** The features for each of the `close` files. `matches` is the rough score of every file. */
export function fileFeatures(
  findings: Findings,
  index: CodeIndex,
  scores: WordScores,
  close: number[],
  matches: Float32Array,
): Features[] {
  const rows = scaled(close.map((file) => {
    const row = { ...passageFeatures(findings, file), ...neighbourFeatures(index, file, matches) };
    for (const name in scores) row[name] = scores[name as WordFeature][file];
    return row;
  }));
  return priors(findings, close).map((prior, at) => Object.assign(rows[at], pathFeatures(findings, close[at]), prior));
}

/** The question's words close together. Passages run from one definition to the next. */
function passageFeatures(findings: Findings, file: number): Features {
  const starts = [1];
  for (const next of [...findings.definitions.linesIn(file), findings.files[file].lineCount + 1]) {
    while (next - starts.at(-1)! > PASSAGE_LINES * 1.5) starts.push(starts.at(-1)! + PASSAGE_LINES);
    if (next - starts.at(-1)! > 2) starts.push(next);
  }
  const { titleWords, codeWords, line, pairs, quote, guesses, exact } = passageScores(findings, file, starts);
  return {
    firstPassage: titleWords[0],
    bestCode: largest(codeWords),
    bestLine: largest(line),
    pairs: largest(pairs),
    allPairs: Math.log1p(pairs.reduce((sum, score) => sum + score, 0)),
    quote: largest(quote) ** 2,
    guessesTogether: largest(guesses) ** 2,
    exactTogether: largest(exact) ** 2,
  };
}

/** What other files say of this one: those that import it or speak of it, and the tests that are named after it. */
function neighbourFeatures(index: CodeIndex, file: number, matches: Float32Array): Features {
  const term = wholeTerm(moduleOf(index.files[file].path).name);
  const namesakes = index.postings(NAMED + term).files;
  const importers = index.postings(IMPORTS + term).files;
  const fromImporters = importers.reduce((sum, other) => other === file ? sum : sum + matches[other] ** 3, 0);
  return {
    importedByMatches: fromImporters / Math.sqrt((importers.length + 3) * (namesakes.length || 1)),
    spokenOf: Math.log1p(index.postings(term).files.length),
    testMatches: largest(
      namesakes.map((other) => other !== file && index.files[other].kind === "test" ? matches[other] : 0),
    ),
  };
}

function pathFeatures({ question, files, terms, spellings }: Findings, file: number): Features {
  const { path } = files[file], { folders, name } = moduleOf(path);
  const isAsked = (part: string): boolean =>
    [terms, spellings].some((list) => list.some(({ term, titleWeight }) => titleWeight === 1 && term === part));
  const mentioned = (source: Mention["source"]): number =>
    largest(question.mentions.map((one) => one.source === source ? one.depth * mentionStrength(one, path) : 0));
  const parts = partsOf(name);
  return {
    nameIsAsked: Number(isAsked(wholeTerm(name)) || parts.length > 0 && parts.every(isAsked)),
    // Folders that say more than the question hold a special case of what is sought.
    unaskedFolders: Math.log1p(partsOf(folders.join("/")).filter((part) => !isAsked(part)).length),
    pathMentioned: mentioned("path"),
    inStackTrace: mentioned("frame"),
  };
}
