import type { FitOptions } from "../support/fit.ts";

const UNASKED = ["unaskedName", "unaskedFolders"];
const PRIORS = {
  "kind of file": ["isTest", "isExample", "isDoc", "isData"],
  "files that are old or only declare": ["isSetAside", "isSuperseded", "onlyDeclares", "isPackageFile"],
  "main language and part, size and depth": ["mainLanguage", "mainPart", "length", "definitions", "depth"],
};

/** The rules that rank files, in the groups that are left out together. */
export const FILE_RULES: Record<string, string[]> = {
  "whole-file word scores": [
    "words",
    "titleWords",
    "leadingWords",
    "likelihood",
    "share",
    "titleShare",
    "fields",
    "titleFields",
  ],
  "other spellings in the text": ["spellings"],
  "file and folder names": ["nameWords", "folderWords", "rareNameWords", "nameIsAsked", ...UNASKED],
  "words in defined names": ["definedWords", "definedTitleWords", "definedShare", "typeWords"],
  "defines a name that is asked for": ["definesName", "definesTitleName", "definesWord", "definesSymbol"],
  "best passages": ["firstPassage", "bestCode", "bestPassages", "allPassages"],
  "words on one line, and quotes": ["bestLine", "pairs", "allPairs", "quote"],
  "paths, stack traces and modules": ["pathMentioned", "inStackTrace", "moduleMentioned"],
  "imports and tests": ["importedByMatches", "spokenOf", "testMatches"],
  ...PRIORS,
};
export const FILE_FIT: FitOptions = { signed: [...Object.values(PRIORS).flat(), ...UNASKED], shrink: 0.05, tie: 0.2 };

/** The same for declarations. */
export const DECLARATION_RULES: Record<string, string[]> = {
  "word scores": ["words", "titleWords", "codeWords", "wordsInFile"],
  "words on one line": ["bestLine", "pairs", "quote"],
  "its file's score and size": ["file", "crowd"],
  "its name and its class's": ["named", "namedInTitle", "nameCovered", "ownerNamed", "ownerCovered"],
  "stack traces": ["pointedAt"],
  "kind of declaration": ["isRoutine", "isType"],
};
export const DECLARATION_FIT: FitOptions = { signed: ["crowd", "isType"], shrink: 0.1, tie: 0 };
