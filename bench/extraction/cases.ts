import { existsSync } from "node:fs";
import { readJsonLines } from "../support/page_set.ts";

/** The cases of the first of `folders` whose `cases.jsonl` has lines with `field`. */
export function casesIn<Case>(folders: string[], field: keyof Case): { folder: string; cases: Case[] } | undefined {
  for (const folder of folders.filter((folder) => existsSync(`${folder}/cases.jsonl`))) {
    const cases = readJsonLines<Case>(`${folder}/cases.jsonl`);
    if (cases[0][field] !== undefined) return { folder, cases };
  }
}
