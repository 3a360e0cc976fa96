import { linesOf } from "../../lib/text/lines.ts";
import type { SourceFile } from "../../lib/tree/read_source.ts";
import { guessedNotes } from "../packet/walk_report.ts";
import { type Declaration, declarationsIn } from "../parse/declarations.ts";
import { TOP_LEVEL } from "../parse/units.ts";
import { budgetOf, fitted, type NavigateOptions, sizeOf } from "./options.ts";
import type { FileOutline, OutlineEntry } from "./result.ts";

const MAX_SIGNATURE_CHARACTERS = 120;
const MAX_SIGNATURE_LINES = 12;

/** A file's declarations. If they do not fit, the signatures go first and then the innermost declarations. */
export function outlineFile(file: SourceFile, options: NavigateOptions): FileOutline {
  const { path, text } = file, lines = linesOf(text);
  const entries: OutlineEntry[] = [];
  const open: OutlineEntry[] = [];
  for (const unit of declarationsIn(path, text)) {
    const { name, kind, start, wholeEnd: end } = unit;
    while (open.length && open.at(-1)!.end < start) open.pop();
    const isFiller = kind === "code" && name === open.at(-1)?.name;
    if (isFiller || kind === "lines" || name === TOP_LEVEL) continue;
    const last = entries.at(-1);
    // A long section or cell comes in pieces.
    if (
      last?.name === name && (kind === "code" ? !unit.header : kind === "section" && !lines[start - 1].startsWith("#"))
    ) {
      last.end = end;
      continue;
    }
    entries.push({ name, kind, start, end, depth: open.length, signature: signatureOf(unit, lines) });
    open.push(entries.at(-1)!);
  }
  const resultOf = (chosen: OutlineEntry[]): FileOutline => ({
    kind: "file",
    path,
    lineCount: lines.length,
    declarations: chosen.toSorted((a, b) => a.start - b.start),
    omitted: entries.length - chosen.length,
    notes: guessedNotes([file]),
  });
  if (sizeOf(resultOf(entries), options) <= budgetOf(options)) return resultOf(entries);
  const plain = entries.map((entry) => ({ ...entry, signature: undefined }));
  return fitted(plain.sort((a, b) => a.depth - b.depth), resultOf, options);
}

/** What follows a function's name up to its body, on one line. */
function signatureOf({ name, kind, symbol, start, end, wholeEnd }: Declaration, lines: string[]): string | undefined {
  const head = lines.slice(start - 1, Math.min(end, start + MAX_SIGNATURE_LINES)).map((line) => line.slice(0, 400));
  if (kind === "code" && end === wholeEnd) return shortened(` ${head[0].trim()}`);
  if (!symbol || kind !== "function" && kind !== "method") return undefined;
  const own = name.split(".").at(-1)!.replace(/[^\w]/g, "\\$&");
  const opening = new RegExp(
    `^(?!\\s*@\\S*\\().*?(?<!\\w)${own}(?: ?[=:] ?(?:async ?)?(?:function ?)?| ?)(?=[(<[])`,
    "m",
  );
  const text = head.join("\n");
  const match = opening.exec(text);
  if (!match) return undefined;
  const rest = text.slice(match.index + match[0].length);
  let at = 0;
  for (
    let depth = 0;
    at < rest.length && (depth || !/^(?:[\n{;]|=>|= |:\n|:$| do\b| #)/.test(rest.slice(at, at + 4)));
    at++
  ) {
    depth += "([".includes(rest[at]) ? 1 : ")]".includes(rest[at]) ? -1 : 0;
  }
  return shortened(rest.slice(0, at).replace(/\s+/g, " ").replaceAll("( ", "(").replace(/,? \)/g, ")").trimEnd());
}

function shortened(text: string): string {
  return text.length > MAX_SIGNATURE_CHARACTERS ? `${text.slice(0, MAX_SIGNATURE_CHARACTERS).toWellFormed()}…` : text;
}
