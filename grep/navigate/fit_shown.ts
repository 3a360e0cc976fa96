import { pack } from "../../lib/pack/pack.ts";
import { linesOf } from "../../lib/text/lines.ts";
import type { SourceFile } from "../../lib/tree/read_source.ts";
import { clipLine } from "../packet/source_lines.ts";
import { guessedNotes } from "../packet/walk_report.ts";
import { type Declaration, declarationsIn } from "../parse/declarations.ts";
import { budgetOf, fitted, type NavigateOptions, sizeOf } from "./options.ts";
import type { Located, Shown, ShownDeclaration } from "./result.ts";

/** A declaration that was asked for, in its file. */
export interface Found extends SourceFile {
  unit: Declaration;
  /** The line that was asked for, which a cut must keep. */
  line?: number;
}

/** Of many declarations with one name, the agent wants one, so the rest are only listed. */
const MAX_SHOWN = 5, MAX_LISTED = 40;
/** How much of the budget the source of a cut declaration takes. The rest lists its other members. */
const SOURCE_SHARE = 0.8;
const LINES_BEFORE = 10;

/** The best declarations whole, or else the start of the very best, and then a list of the others. */
export function fitShown(
  found: Found[],
  frame: Omit<Shown, "declarations" | "others" | "notes">,
  options: NavigateOptions,
): Shown {
  const budget = budgetOf(options);
  const files = [...new Map(found.map((one) => [one.path, one])).values()];
  const resultOf = (declarations: ShownDeclaration[], others: Located[] = []): Shown => ({
    ...frame,
    declarations,
    others,
    notes: guessedNotes(files.filter(({ path }) => declarations.some((one) => one.path === path))),
  });
  const measure = (declarations: ShownDeclaration[]): number => sizeOf(resultOf(declarations), options);
  // The clauses and overloads of one function belong together, however many they are.
  const most = found.every(({ path, unit }) => path === found[0].path && unit.name === found[0].unit.name);
  const best = (most ? found : found.slice(0, MAX_SHOWN)).map((one) => withSource(one));
  let shown = pack(best, { measure, budget });
  let others = found.slice(Math.max(shown.length, 1), shown.length + MAX_LISTED).map(({ path, unit }) =>
    located(path, unit)
  );
  if (found.length && !shown.length) {
    const [{ path, text, unit, line = 0 }] = found;
    const units = declarationsIn(path, text);
    const membersAfter = (end: number): Located[] =>
      units.filter(({ start, kind }) => start > end && start <= unit.wholeEnd && kind !== "code" && kind !== "lines")
        .map((member) => located(path, member));
    const room = budget * (others.length || membersAfter(unit.start).length ? SOURCE_SHARE : 1);
    const cutFrom = (start: number): ShownDeclaration => {
      const { block, ...place } = withSource(found[0], start);
      const of = (lines: string[]): ShownDeclaration => ({
        ...place,
        block: { start, end: start + lines.length - 1, text: lines.join("\n") },
      });
      const all = block.text.split("\n");
      const lines = pack(all, { measure: (lines) => measure([of(lines)]), budget: room });
      // One line, as of minified code, may be longer than the whole budget.
      return of(lines.length ? lines : [clipLine(all[0])]);
    };
    shown = [cutFrom(unit.commentStart)];
    if (shown[0].block.end < line) shown = [cutFrom(Math.max(unit.start, line - LINES_BEFORE))];
    others = [...others, ...membersAfter(shown[0].block.end)];
  }
  return fitted(others, (listed) => resultOf(shown, listed), options);
}

export function located(path: string, { name, kind, start, wholeEnd }: Declaration): Located {
  return { path, name, kind, start, end: wholeEnd };
}

function withSource({ path, text, unit }: Found, start = unit.commentStart): ShownDeclaration {
  const block = { start, end: unit.wholeEnd, text: linesOf(text).slice(start - 1, unit.wholeEnd).join("\n") };
  return { ...located(path, unit), block };
}
