import { oneLine, printableJson } from "../../lib/text/printable.ts";
import type { WalkReport } from "../../lib/tree/policy.ts";
import { matchLines, sourceBlockLines } from "../packet/source_lines.ts";
import { counted } from "../../lib/text/counted.ts";
import { visible } from "../packet/text.ts";
import { problemLines, skippedLines, withheldLines } from "../packet/walk_report.ts";
import { parseName } from "./names.ts";
import type { FileOutline, FolderMap, Located, Navigation, References, Shown, ShownDeclaration } from "./result.ts";

/** The text that `jg` prints for `--refs`, `--show` or `--outline`. */
export function renderNavigation(result: Navigation): string {
  const lines = result.kind === "references"
    ? referenceLines(result)
    : result.kind === "declarations"
    ? shownLines(result)
    : result.kind === "file"
    ? fileLines(result)
    : folderLines(result);
  return [...lines, ...result.notes.flatMap((note) => ["", `Note: ${note}`]), "", "End context.\n"].join("\n");
}

function referenceLines(result: References): string[] {
  const { name, definitions, uses, totals, omitted } = result;
  const missing = [
    ...totals.definitions > definitions.length ? [counted(totals.definitions - definitions.length, "definition")] : [],
    ...totals.uses > uses.length ? [counted(totals.uses - uses.length, "use")] : [],
  ];
  const most = omitted.map(({ path, uses }) => `${printableJson(path)} ${uses}`).join(", ");
  return [
    `Jevgrep: ${counted(totals.definitions, "definition")} of ${printableJson(name)}, and ${
      counted(totals.uses, "use")
    } in ${counted(totals.files, "file")}.`,
    `Matched by name, not by type: every line with the word ${printableJson(parseName(name).own)}.`,
    ...reportLines(result, totals.definitions + totals.uses > 0),
    ...definitions.flatMap((one) => ["", `Definition: ${placeOf(one)}`, `${one.line}: ${visible(one.text)}`]),
    ...matchLines(uses),
    ...missing.length
      ? [
        "",
        `Omitted at the byte limit: ${missing.join(" and ")}${most && `; most in ${most}`}.`,
        "For the rest, give a folder or file as the root, or raise the limit.",
      ]
      : [],
  ];
}

function shownLines(result: Shown): string[] {
  const { target, declarations, others, total } = result;
  const count = declarations.length < total ? `; ${declarations.length} shown` : "";
  return [
    `Jevgrep: ${counted(total, "declaration")} for ${printableJson(target)}${count}.`,
    ...reportLines(result, total > 0),
    ...declarations.flatMap((one) => [...sourceBlockLines(one.path, one.block), ...cutLines(one)]),
    ...others.length ? ["", "Not shown:", ...others.map((one) => `- ${placeOf(one)}`)] : [],
  ];
}

function cutLines({ path, name, start, end, block }: ShownDeclaration): string[] {
  if (block.start <= start && block.end === end) return [];
  const rest = block.end < end ? `${block.end + 1}-${end}` : `${start}-${block.start - 1}`;
  return [
    `Cut at the byte limit: ${oneLine(name)} is lines ${start}-${end}. For more, show ${
      printableJson(`${path}:${rest}`)
    }.`,
  ];
}

function fileLines({ path, lineCount, declarations, omitted }: FileOutline): string[] {
  const total = declarations.length + omitted;
  return [
    `Jevgrep: ${counted(total, "declaration")} in ${printableJson(path)} (${counted(lineCount, "line")}).`,
    ...omitted ? [`Omitted at the byte limit: ${omitted}, the innermost first.`] : [],
    ...declarations.length ? [""] : [],
    ...declarations.map(({ name, kind, start, end, depth, signature = "" }) =>
      `${start}-${end}: ${"  ".repeat(depth)}${/class|type|variable/.test(kind) ? `${kind} ` : ""}${
        oneLine(name + signature)
      }`
    ),
  ];
}

function folderLines(result: FolderMap): string[] {
  const { path, files, readme, parts, omitted } = result;
  return [
    `Jevgrep: a map of ${printableJson(path)}, ${counted(files, "file")}.`,
    ...reportLines(result, files > 0),
    ...readme ? sourceBlockLines(readme.path, readme) : [],
    ...parts.length
      ? ["", "Parts, each with its most used declarations (judged by name; paths start at the part):"]
      : [],
    ...parts.flatMap(({ path, files, extensions, declarations }) => [
      `- ${printableJson(path || "./")} ${counted(files, "file")} ${oneLine(extensions.join(" "))}`.trimEnd(),
      ...[...Map.groupBy(declarations, (one) => one.path)].map(([file, own]) =>
        `  ${printableJson(file.slice(path.length))}: ${
          own.map(({ name, start, end }) => `${oneLine(name)} ${start}-${end}`).join(", ")
        }`
      ),
    ]),
    ...omitted ? [`Omitted at the byte limit: ${counted(omitted, "part")}.`] : [],
  ];
}

function reportLines({ skipped, problems, similar }: WalkReport & { similar?: string[] }, isFound: boolean): string[] {
  return [
    ...similar?.length ? [`Similar names: ${oneLine(similar.join(", "))}.`] : [],
    ...isFound ? withheldLines(skipped) : skippedLines(skipped),
    ...problemLines(problems),
  ];
}

function placeOf({ path, name, kind, start, end }: Located): string {
  return `${kind} ${oneLine(name)}, ${printableJson(path)} lines ${start}-${end}`;
}
