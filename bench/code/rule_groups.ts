import type { FitOptions } from "../support/fit.ts";

/** The constants of `grep/rank/weights.ts`. */
export type ModelName = "FILE_WEIGHTS" | "DECLARATION_WEIGHTS" | "LINE_WEIGHTS";

const PRIORS = {
  "kind of file": ["isTest", "isExample", "isDoc", "isSupporting", "setUpAsked"],
  "files that are old or only declare": ["isOldMajor", "onlyDeclares", "isPackageFile"],
  "main language and part, size and depth": ["mainLanguage", "mainPart", "length", "definitions", "depth"],
};

/** How each model is fitted, and its features in the groups that are left out together. */
export const MODELS: Record<ModelName, FitOptions & { groups: Record<string, string[]> }> = {
  FILE_WEIGHTS: {
    groups: {
      "whole-file word scores": ["words", "leadingWords", "titleShare", "fields", "spellings"],
      "file and folder names": ["nameWords", "folderWords", "nameIsAsked", "unaskedFolders"],
      "defined names": ["definedWords", "definedShare", "typeWords", "definesName", "definesSymbol"],
      "words close together": ["firstPassage", "bestCode", "bestLine", "pairs", "allPairs", "quote"],
      "guesses, patterns and literals": ["guesses", "guessesTogether", "patterns", "literals", "exactTogether"],
      "paths and stack traces": ["pathMentioned", "inStackTrace"],
      "imports and tests": ["importedByMatches", "spokenOf", "testMatches"],
      ...PRIORS,
    },
    signed: [...Object.values(PRIORS).flat(), "unaskedFolders"],
    shrink: 0.03,
    tie: 0.05,
    steps: 400,
  },
  DECLARATION_WEIGHTS: {
    groups: {
      "word scores": ["words", "codeWords", "wordsInFile", "pairs"],
      "guesses, patterns and literals": ["guesses", "exact"],
      "its file's score and size": ["file", "crowd"],
      "its name and its class's": ["named", "namedInTitle", "nameCovered", "ownerNamed", "ownerCovered"],
      "stack traces": ["pointedAt"],
      "its kind and length": ["isRoutine", "isType", "isLong"],
    },
    signed: ["crowd", "isType", "isLong"],
    shrink: 0.2,
    tie: 0.05,
  },
  // Only short questions have labelled lines, so bug reports get much the same weights.
  LINE_WEIGHTS: {
    groups: {
      "its declaration's and file's scores": ["declaration", "file"],
      "words on it and near it": ["words", "nearby"],
      "guesses, patterns and literals": ["guesses", "patterns", "literals"],
      "kind of line": ["defines", "isComment"],
    },
    signed: ["isComment"],
    shrink: 0.2,
    tie: 1,
  },
};
