/**
 * Which outliner reads a file. To add a language, add one entry to a list in `languages/`: its files, how it writes
 * comments and strings, what ends a statement, and the shapes of its declarations.
 *
 * @module
 */
import { byRules } from "./by_rules.ts";
import { outlineCells, outlineScripts } from "./embedded.ts";
import { outlineByIndentation } from "./indentation.ts";
import { BRACED } from "./languages/braced.ts";
import { C_FAMILY } from "./languages/c_family.ts";
import { INDENTED } from "./languages/indented.ts";
import { JAVASCRIPT } from "./languages/javascript.ts";
import { outlineMarkdown } from "./markdown.ts";
import type { Outliner } from "./outline.ts";

const BY_FILES: [string, Outliner][] = [
  ...[JAVASCRIPT, ...INDENTED, ...BRACED, ...C_FAMILY].map((
    rules,
  ): [string, Outliner] => [rules.files, byRules(rules)]),
  ["vue svelte", outlineScripts(byRules(JAVASCRIPT))],
  ["ipynb", outlineCells((cell, focus) => outlinerFor(".py", cell)(cell, focus))],
  ["md markdown mdx", outlineMarkdown],
  // In prose and in tables, indentation means nothing.
  ["txt rst adoc org tex csv tsv log po pot svg patch diff", () => []],
];
const OUTLINERS = new Map(BY_FILES.flatMap(([files, outliner]) => files.split(" ").map((key) => [key, outliner])));

/** The outliner for a file, by its extension or else its `#!` line. */
export function outlinerFor(path: string, text: string): Outliner {
  const extension = /\.([^./]+)$/.exec(path)?.[1].toLowerCase();
  const interpreter = /^#! ?\S*\/(?:env (?:-\S+ )*)?([a-z]+)/.exec(text.slice(0, 100))?.[1];
  return OUTLINERS.get(extension ?? "") ?? OUTLINERS.get(`#!${interpreter}`) ?? outlineByIndentation;
}
