import type { RankedDeclaration, RankedFile, Shortlist } from "../rank/rank_code.ts";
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

/** Scores are relative to the best, so these say how far behind it a match may be. */
const SOURCE_FROM = 0.2;
const RUNNER_UP_FROM = 0.04;
const LEAD_FROM = 0.01;
const RUNNERS_UP = 3;
const METHODS_WITH_HEADER = 2;
const MAX_SOURCES = 8;
const MAX_LEADS = 20;
const MAX_SHOWN_PER_FILE = 8;
const MAX_LEADS_PER_TEST_FILE = 2;
export const MIN_DECLARATIONS = 10;

/** Chooses by rank alone: close matches are source, weaker ones leads, and every file has a place to start reading. */
export function selectLocally({ files, tests, declarations }: Shortlist): Selection {
  const ranked = new Set(declarations);
  for (const one of bestFirst(files.flatMap((file) => file.declarations))) {
    if (ranked.size < MIN_DECLARATIONS) ranked.add(one);
  }
  for (const file of files) bestFirst(file.declarations).slice(0, 1).forEach((one) => ranked.add(one));

  const taken = new Map<string, number>();
  let sources = 0;
  const choices = [...ranked].map((declaration, place): Choice => {
    const { path, score } = declaration;
    const before = taken.get(path) ?? 0;
    taken.set(path, before + 1);
    const isClose = score >= (place < RUNNERS_UP ? RUNNER_UP_FROM : SOURCE_FROM) && sources < MAX_SOURCES;
    const filePlace = before ? -1 : files.slice(0, RUNNERS_UP).findIndex((file) => file.path === path);
    if (isClose || filePlace === 0 || filePlace > 0 && score >= LEAD_FROM) {
      sources++;
      return { declaration, shown: "source" };
    }
    const isLead = !before || score >= LEAD_FROM && place < MAX_LEADS && before < MAX_SHOWN_PER_FILE;
    return { declaration, shown: isLead ? "lead" : "listed" };
  });

  // A class's header says little without the methods that match.
  for (const { declaration: owner } of choices.filter(({ shown }) => shown === "source").slice(0, RUNNERS_UP)) {
    choices.filter(({ declaration: { path, header, score } }) =>
      path === owner.path && header?.start === owner.start && score >= LEAD_FROM
    ).slice(0, METHODS_WITH_HEADER).forEach((choice) => choice.shown = "source");
  }

  for (const file of tests) {
    const matches = bestFirst(file.declarations).filter(({ score }) => score > 0);
    for (
      const declaration of (matches.some(isRoutine) ? matches.filter(isRoutine) : matches).slice(
        0,
        MAX_LEADS_PER_TEST_FILE,
      )
    ) {
      choices.push({ declaration, shown: "lead" });
    }
  }
  // One test shows how the code is used. In a small project it is among the ranked files.
  const testPaths = new Set([...files, ...tests].filter(({ kind }) => kind === "test").map(({ path }) => path));
  const bestTest = choices.find(({ declaration }) =>
    testPaths.has(declaration.path) && declaration.score > 0 && isRoutine(declaration)
  );
  if (bestTest) bestTest.shown = "source";
  return { files, tests, choices };
}

function isRoutine({ kind }: RankedDeclaration): boolean {
  return kind === "function" || kind === "method";
}

/** Where no word tells them apart, as in a file that matched by its path, declarations come before imports. */
export function bestFirst(declarations: RankedDeclaration[]): RankedDeclaration[] {
  return declarations.toSorted((a, b) => b.score - a.score || Number(a.kind === "code") - Number(b.kind === "code"));
}
