import type { Shortlist } from "../rank/rank_code.ts";
import type { RankedDeclaration, RankedFile } from "../rank/ranked.ts";
import type { Role } from "../result.ts";

/** A declaration and how it should be shown, space allowing. A `listed` one appears only in the ranked list. */
export interface Choice {
  declaration: RankedDeclaration;
  shown: "source" | "lead" | "listed";
  probability?: number;
}

/** What a search found, before any byte limit. Each list has its best first. */
export interface Selection {
  files: RankedFile[];
  tests: RankedFile[];
  /** Of both `files` and `tests`. */
  choices: Choice[];
  /** By path, where Jev gave them. */
  roles?: Map<string, Role[]>;
}

/** Scores are relative to the best, so this says how far behind it a declaration may be. */
const SOURCE_FROM = 0.05;
const MAX_SOURCES = 6;
const MIN_DECLARATIONS = 10;

/** Chooses by rank alone: close matches are source, and each test file has one test to read. */
export function selectLocally({ files, tests, declarations }: Shortlist): Selection {
  const ranked = new Set(declarations);
  for (const one of ranked.size < MIN_DECLARATIONS ? bestFirst(files.flatMap((file) => file.declarations)) : []) {
    if (ranked.size < MIN_DECLARATIONS) ranked.add(one);
  }
  for (const file of files) bestFirst(file.declarations).slice(0, 1).forEach((one) => ranked.add(one));
  const choices = [...ranked].map((declaration, place): Choice => (
    { declaration, shown: place === 0 || place < MAX_SOURCES && declaration.score >= SOURCE_FROM ? "source" : "listed" }
  ));
  for (const file of tests) {
    const best = bestFirst(file.declarations);
    const declaration = best.find(({ kind }) => kind === "function" || kind === "method") ?? best[0];
    if (declaration) choices.push({ declaration, shown: "lead" });
  }
  return { files, tests, choices };
}

/** Where no word tells them apart, as in a file that matched by its path, declarations come before imports. */
export function bestFirst(declarations: RankedDeclaration[]): RankedDeclaration[] {
  return declarations.toSorted((a, b) => b.score - a.score || Number(a.kind === "code") - Number(b.kind === "code"));
}
