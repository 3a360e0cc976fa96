import { existsSync } from "node:fs";
import { readJsonLines } from "../support/page_set.ts";

/** The cases of the first of `folders` whose `file` has lines with `field`. */
export function casesIn<Case>(
  folders: string[],
  file: string,
  field: keyof Case,
): { folder: string; file: string; cases: Case[] } | undefined {
  for (const folder of folders.filter((folder) => existsSync(`${folder}/${file}`))) {
    const cases = readJsonLines<Case>(`${folder}/${file}`);
    if (cases[0][field] !== undefined) return { folder, file, cases };
  }
}
