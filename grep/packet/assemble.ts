import type { LineRange } from "../parse/outline.ts";
import { isNamed, type RankedFile } from "../rank/ranked.ts";
import type { CodeFile, CodeResult, Lead, Match, Role } from "../result.ts";
import { joinRanges } from "../select/widen.ts";
import { type Material, type Part, pathOf } from "./plan.ts";

/** What a result prints of the code. */
export type Contents = Pick<CodeResult, "files" | "tests" | "matches" | "declarations">;

const LISTED_DECLARATIONS = 30;
const DECLARATIONS_PER_FILE = 3;

/** Puts parts under their files. A line or a lead that another part already shows is left out. */
export function assemble(
  parts: Part[],
  { selection, matched, linesOf }: Material,
  rolesOf: (file: RankedFile) => Role[],
): Contents {
  const matches: Match[] = [];
  const byPath = Map.groupBy(parts, pathOf);

  function codeFile(file: RankedFile): CodeFile[] {
    const { path } = file, own = byPath.get(path);
    if (!own) return [];
    const lines = linesOf(path);
    const ranges = joinRanges(lines, own.flatMap((part) => part.kind === "block" ? part.ranges : []));
    const isShown = ({ start, end }: LineRange): boolean =>
      ranges.some((range) => range.start <= start && end <= range.end);
    const matching = own.flatMap((part) => part.kind === "match" ? part.match : [])
      .filter(({ line }) => !isShown({ start: line, end: line })).sort((a, b) => a.line - b.line);
    for (const { line, text, within } of matching) {
      matches.push({ path, line, text, declaration: within && within.name[0] !== "(" ? within.name : undefined });
    }
    const leads = new Map<number, Lead>();
    for (const part of own) {
      if (part.kind === "match") continue;
      const { declaration } = part.choice, { name, start, wholeEnd: end } = declaration;
      const hasBlock = own.some((other) => other.kind === "block" && other.choice === part.choice);
      const isNeeded = hasBlock ? isNamed(declaration) : !matching.some(({ within }) => within === declaration);
      if (isNeeded && !isShown({ start, end })) leads.set(start, { name, start, end });
    }
    return [{
      path,
      roles: rolesOf(file),
      leads: [...leads.values()].sort((a, b) => a.start - b.start),
      blocks: ranges.map(({ start, end }) => ({ start, end, text: lines.slice(start - 1, end).join("\n") })),
    }];
  }

  const files = [...new Set([...selection.files, ...matched])].filter((file) => !selection.tests.includes(file))
    .flatMap(codeFile);
  const tests = selection.tests.flatMap(codeFile);
  const paths = new Set(files.map(({ path }) => path));
  const declarations = selection.choices.filter(({ declaration }) => paths.has(declaration.path))
    .slice(0, Math.max(LISTED_DECLARATIONS, files.length * DECLARATIONS_PER_FILE))
    .map(({ declaration: { path, name, start, end }, probability }) => ({ path, name, start, end, probability }));
  return { files, tests, matches, declarations };
}
