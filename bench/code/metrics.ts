import { mean } from "../support/statistics.ts";
import type { Case, Located } from "./cases.ts";

/** What a search returned for a case, the best first. */
export interface Outcome {
  case: Case;
  files: string[];
  declarations: Located[];
}

export const COLUMNS = ["NDCG@10", "whole repository", "file Acc@1", "file Acc@5", "function Acc@10"];

/** The figures that `COLUMNS` names, as text. */
export function figures(outcomes: Outcome[]): string[] {
  const of = (set: Case["set"]): Outcome[] => outcomes.filter((outcome) => outcome.case.set === set);
  const ndcgByRepository = (set: Case["set"]): number =>
    mean([...Map.groupBy(of(set), (outcome) => outcome.case.repo).values()].map((group) => mean(group.map(ndcg))));
  const fileAccuracy = (top: number): number =>
    mean(of("issues").map((one) => Number(one.case.files.every((path) => one.files.slice(0, top).includes(path)))));
  const functionAccuracy = mean(
    of("issues").filter((one) => one.case.functions.length > 0).map((one) =>
      Number(one.case.functions.every((gold) => one.declarations.slice(0, 10).some((found) => isSame(gold, found))))
    ),
  );
  return [
    ...[ndcgByRepository("questions"), ndcgByRepository("whole")].map((value) => isNaN(value) ? "" : value.toFixed(3)),
    ...[fileAccuracy(1), fileAccuracy(5), functionAccuracy].map((value) =>
      isNaN(value) ? "" : `${(value * 100).toFixed(1)}%`
    ),
  ];
}

/** The lines tell apart functions of one name, such as overloads. */
export function isSame(gold: Located, found: Located): boolean {
  return gold.path === found.path && gold.name === found.name && found.start <= gold.end && gold.start <= found.end;
}

function ndcg({ case: { files: gold }, files }: Outcome): number {
  const gain = (ranking: string[]): number =>
    ranking.slice(0, 10).reduce((sum, path, at) => sum + (gold.includes(path) ? 1 / Math.log2(at + 2) : 0), 0);
  return gain(files) / gain(gold);
}
