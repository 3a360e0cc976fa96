import { pace } from "../../lib/tree/pace.ts";
import { noteUnread } from "../../lib/tree/policy.ts";
import { readSource } from "../../lib/tree/read_source.ts";
import { withTree } from "../../lib/tree/with_tree.ts";
import { clipLine } from "../packet/source_lines.ts";
import { guessedNotes } from "../packet/walk_report.ts";
import { type Declaration, declarationAt, declarationsIn } from "../parse/declarations.ts";
import { TOP_LEVEL } from "../parse/units.ts";
import type { Match } from "../result.ts";
import {
  declares,
  filesWith,
  mayDefine,
  type Name,
  type Occurrence,
  occurrencesOf,
  parseName,
  similarNames,
} from "./names.ts";
import { budgetOf, checkNavigation, fitted, type NavigateOptions } from "./options.ts";
import type { Definition, References } from "./result.ts";

const MAX_OMITTED_FILES = 8;
/** One definition for each of these bytes of the budget goes before the uses; any others go after them. */
const BYTES_PER_EARLY_DEFINITION = 700;

/**
 * The definitions of a name under a root, and every other line that holds it, with its enclosing function. It goes by
 * name, not by type: for `Class.method` the definitions are that class's, and the uses are those of any `method`.
 *
 * ```ts ignore
 * const { uses } = await findReferences("parseHeader", { root: "src" });
 * for (const { path, line, declaration } of uses) console.log(path, line, declaration);
 * ```
 */
export async function findReferences(written: string, options: NavigateOptions = {}): Promise<References> {
  checkNavigation("name", written, options);
  const name = parseName(written);
  const budget = budgetOf(options);
  return await withTree(options.root ?? ".", options, async (index, { root, skipped, problems }) => {
    const report = { skipped: { ...skipped }, problems: [...problems] };
    const definitions: Definition[] = [];
    const uses: Match[] = [];
    const counts: References["omitted"] = [];
    const guessedIn: { path: string; guessed: string }[] = [];
    const pause = pace(options.signal, () => options.progress?.(`Reading files with ${name.own}`));
    let usedBytes = 0;
    for (const file of filesWith(index, name.own)) {
      await pause();
      const { path } = index.files[file];
      const { text, guessed, reason } = await readSource(root, path, options);
      if (reason) noteUnread(report, path, reason);
      const found = text ? occurrencesOf(name.own, text) : [];
      if (!found.length) continue;
      if (guessed) guessedIn.push({ path, guessed });
      // Past the budget, uses are only counted.
      const isPrinted = usedBytes < budget;
      const units = isPrinted || found.some(mayDefine) ? declarationsIn(path, text!, name.own) : [];
      const defined = definitionsAmong(found, units, path, name);
      const lines = new Set(defined.map(({ line }) => line));
      const others = found.filter(({ line }) => !lines.has(line));
      for (const one of defined) definitions.push(one);
      if (others.length) counts.push({ path, uses: others.length });
      for (const { line, column, text } of others) {
        if (usedBytes >= budget) break;
        uses.push({ path, line, text: clipLine(text, column), declaration: enclosing(units, line) });
        usedBytes += uses.at(-1)!.text.length + 4;
      }
    }

    const totals = {
      definitions: definitions.length,
      uses: counts.reduce((sum, { uses }) => sum + uses, 0),
      files: counts.length,
    };
    const similar = totals.definitions + totals.uses ? [] : similarNames(index, name.own);
    const early = Math.ceil(budget / BYTES_PER_EARLY_DEFINITION);
    return fitted([...definitions.slice(0, early), ...uses, ...definitions.slice(early)], (chosen): References => {
      const shown = chosen.filter((one) => !("kind" in one));
      return {
        kind: "references",
        name: written,
        definitions: chosen.filter((one) => "kind" in one),
        uses: shown,
        totals,
        omitted: leftOut(counts, shown).slice(0, Math.min(MAX_OMITTED_FILES, Math.floor(budget / 1000))),
        similar,
        notes: guessedNotes(guessedIn),
        ...report,
      };
    }, options);
  });
}

/** For each unit that declares the name, the first of its lines that holds it and is no annotation. */
function definitionsAmong(found: Occurrence[], units: Declaration[], path: string, name: Name): Definition[] {
  return units.filter((unit) => declares(unit, path, name)).flatMap(({ name, kind, start, end, wholeEnd }) => {
    const own = found.filter(({ line }) => start <= line && line <= end);
    const naming = own.find(({ text }) => !/^\s*(?:@|#?\[)/.test(text)) ?? own[0];
    return naming
      ? { path, name, kind, start, end: wholeEnd, line: naming.line, text: clipLine(naming.text, naming.column) }
      : [];
  });
}

function enclosing(units: Declaration[], line: number): string | undefined {
  const unit = declarationAt(units, line);
  return !unit || unit.kind === "lines" || unit.name === TOP_LEVEL ? undefined : unit.name;
}

/** The files with uses that are not shown, those with the most first. */
function leftOut(counts: References["omitted"], shown: Match[]): References["omitted"] {
  const shownIn = Map.groupBy(shown, ({ path }) => path);
  return counts.map(({ path, uses }) => ({ path, uses: uses - (shownIn.get(path)?.length ?? 0) }))
    .filter(({ uses }) => uses > 0).sort((a, b) => b.uses - a.uses);
}
