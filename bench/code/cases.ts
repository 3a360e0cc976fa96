import { join } from "node:path";
import type { Checkouts } from "./check_out.ts";

/** A declaration, as the labels and the product both name it. */
export interface Located {
  path: string;
  name: string;
  start: number;
  end: number;
}

/** One labelled search. Its paths are relative to `root`. */
export interface Case {
  /** `whole` is a question asked of the whole repository in place of its source folder. */
  set: "questions" | "whole" | "issues" | "everyday";
  id: string;
  repo: string;
  commit: string;
  root: string;
  question: string;
  files: string[];
  functions: Located[];
  /** Of an everyday question. */
  everyday?: Everyday;
  /** What the caller adds to the question. */
  known?: { expect?: string; patterns?: string[] };
}

/** The labels of an everyday question, and what a model guessed without seeing the code. */
export interface Everyday {
  kind: "behaviour" | "identifier" | "config" | "trace" | "callers" | "absent";
  /** For each need, the lines of which any one will do. */
  answers: { path: string; line: number }[][];
  symbol?: string;
  expect: string;
  pattern: string;
}

interface Row extends Omit<Case, "set" | "functions"> {
  functions?: (Located & { file: string })[];
}

export function readCases(dataFolder: string): Case[] {
  const rows = <More>(name: string): (Row & More)[] =>
    Deno.readTextFileSync(join(dataFolder, name)).trim().split("\n").map((line) => JSON.parse(line));
  const questions = rows("questions.jsonl").flatMap((row): Case[] => [
    {
      ...row,
      set: "questions",
      functions: [],
      files: row.files.map((path) => row.root === "." ? path : path.replace(`${row.root}/`, "")),
    },
    { ...row, set: "whole", functions: [], root: "." },
  ]);
  const issues = rows("issues.jsonl").map((row): Case => (
    { ...row, set: "issues", root: ".", functions: (row.functions ?? []).map((one) => ({ ...one, path: one.file })) }
  ));
  const everyday = rows<Everyday>("everyday.jsonl").map((row): Case => {
    const files = [...new Set(row.answers.flat().map(({ path }) => path))];
    return { ...row, set: "everyday", root: ".", files, functions: [], everyday: row };
  });
  return [...questions, ...issues, ...everyday];
}

/** An everyday question alone, with its guesses, and with its pattern too. Any other case is asked as it is. */
export function waysToAsk(one: Case): Case[] {
  if (!one.everyday) return [one];
  const { expect, pattern } = one.everyday;
  return [one, { ...one, known: { expect } }, { ...one, known: { expect, patterns: [pattern] } }];
}

/** Calls `search` for each case with its root checked out. Commits come in order, so few files change at a time. */
export async function eachCase<T>(
  cases: Case[],
  checkouts: Checkouts,
  search: (one: Case, root: string) => Promise<T>,
): Promise<T[]> {
  const groups = await Promise.all([...Map.groupBy(cases, ({ repo, commit }) => `${repo} ${commit}`).values()].map(
    async (group) => ({ group, time: await checkouts.timeOf(group[0].repo, group[0].commit) }),
  ));
  const results: T[] = [];
  for (const { group } of groups.sort((a, b) => a.time - b.time)) {
    const folder = await checkouts.at(group[0].repo, group[0].commit);
    for (const one of group) results.push(await search(one, join(folder, one.root)));
  }
  return results;
}
