import type { Weights } from "./model.ts";

export const FILE_WEIGHTS: Weights = {
  words: [2, 2],
  density: [2, 2],
  titleWords: [1, 1],
  bestPassage: [2, 2],
  nameTitleWords: [2, 1],
  definesName: [2, 2],
  definedWords: [1, 1],
  pathMentioned: [2, 2],
  inStackTrace: [2, 2],
  isTest: [-4, -4],
  isExample: [-4, -4],
  isDoc: [-4, -4],
  isData: [-4, -4],
};

export const DECLARATION_WEIGHTS: Weights = {
  file: [3, 3],
  words: [3, 3],
  titleWords: [1, 1],
  definedName: [1, 1],
  named: [2, 1],
  nameCovered: [1, 1],
  pointedAt: [2, 2],
  isRoutine: [0.5, 2],
  isType: [0.5, 0],
};
