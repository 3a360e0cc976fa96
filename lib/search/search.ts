import type { Judge } from "../judge/judge.ts";
import type { Ranker } from "./ranker.ts";
import type { Settings } from "./settings.ts";
import type { SearchOutcome } from "./types.ts";

/** What every step of one search shares. */
export interface Search {
  query: string;
  settings: Settings;
  judge: Judge;
  ranker: Ranker;
  /** The output for an outcome, which the default limit in bytes applies to. */
  print(outcome: SearchOutcome): string;
}
