import type { Judge } from "../judge/judge.ts";
import type { Ranker } from "./ranker.ts";
import type { Settings } from "./settings.ts";

/** What every step of one search shares. */
export interface Search {
  query: string;
  settings: Settings;
  judge: Judge;
  ranker: Ranker;
}
