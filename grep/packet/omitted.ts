import type { RankedMatch } from "../rank/ranked.ts";
import type { CodeResult } from "../result.ts";
import type { Contents } from "./assemble.ts";
import { type Material, type Part, pathOf } from "./plan.ts";

/**
 * Counts what a result leaves out: the parts that did not fit and, if there are exact matches, all those of the tree
 * that are not printed. `exactCounts` gives their number by path.
 */
export function omittedFrom(
  contents: Contents,
  left: Part[],
  exactCounts: Map<string, number>,
  { selection, fileOf }: Material,
): CodeResult["omitted"] {
  const shown = new Map([...contents.files, ...contents.tests].map((file) => [file.path, file]));
  const printed = new Set(contents.matches.map(({ path, line }) => `${line} ${path}`));
  const isPrinted = ({ path, line }: RankedMatch): boolean =>
    printed.has(`${line} ${path}`) ||
    Boolean(shown.get(path)?.blocks.some(({ start, end }) => start <= line && line <= end));
  let matches = exactCounts.size ? 0 : left.filter((part) => part.kind === "match" && !isPrinted(part.match)).length;
  for (const [path, count] of exactCounts) {
    const own = shown.has(path) ? fileOf(path).matches ?? [] : [];
    matches += count - own.filter((match) => match.isExact && isPrinted(match)).length;
  }
  const absent = new Set([...exactCounts.keys(), ...left.map(pathOf)].filter((path) => !shown.has(path)));
  const tests = selection.tests.filter(({ path }) => absent.has(path)).length;
  return {
    source: left.filter(({ kind }) => kind === "block").length,
    leads:
      left.filter((part) => part.kind === "lead" && part.choice.shown === "lead" && shown.has(pathOf(part))).length,
    matches,
    files: absent.size - tests,
    tests,
  };
}
