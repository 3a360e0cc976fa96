import { oneLine, printableJson } from "../../lib/text/printable.ts";
import type { CodeFile, CodeResult } from "../result.ts";
import { sourceBlockLines } from "./source_lines.ts";
import { byteLength, counted } from "./text.ts";
import { problemLines, skippedLines, withheldLines } from "./walk_report.ts";

const END = "End context.\n";

/**
 * The text that `jg` prints for a result, within the result's `maxOutputBytes`. Source lines start with their number
 * and paths are quoted, so nothing in a repository can pass for a line of the packet.
 */
export function renderPacket(result: CodeResult): string {
  const whole = wholePacket(result);
  const { maxOutputBytes } = result;
  if (!maxOutputBytes || byteLength(whole) <= maxOutputBytes) return whole;
  // Source and files were chosen to fit, so only a limit too small for the opening lines comes here.
  const ending = `Output truncated at the byte limit (${maxOutputBytes} bytes).\n${END}`;
  let kept = "";
  for (const line of whole.split("\n")) {
    if (byteLength(`${kept}${line}\n${ending}`) > maxOutputBytes) break;
    kept += `${line}\n`;
  }
  return kept + ending;
}

/** A result as one line of JSON that is safe for a terminal. */
export function renderJson(result: CodeResult): string {
  return `${printableJson(result)}\n`;
}

export function wholePacket(result: CodeResult): string {
  const { files, tests, agentsFiles, omitted, testCommand } = result;
  const found = files.length + tests.length + omitted.files;
  return [
    `Jevgrep: ${files.length + omitted.files} relevant files${result.incomplete ? "; discovery incomplete" : ""}.`,
    judgeLine(result),
    ...found || result.incomplete ? [] : ["No confident match found under this root."],
    `AGENTS.md lookup (root and returned-file ancestors): ${
      agentsFiles.map(printableJson).join(", ") || "none found"
    }.`,
    ...result.notes.map((note) => `Note: ${oneLine(note)}`),
    ...found ? withheldLines(result.skipped) : skippedLines(result.skipped),
    ...problemLines(result.problems),
    ...omittedLines(omitted),
    ...files.flatMap(fileLines),
    ...tests.length ? ["Related tests:", ...tests.flatMap(fileLines)] : [],
    "End file list.",
    ...[...files, ...tests].flatMap(({ path, blocks }) => blocks.flatMap((block) => sourceBlockLines(path, block))),
    "",
    ...testCommand ? [`Suggested test command (in the root; not run): ${testCommand}`] : [],
    END,
  ].join("\n");
}

function judgeLine({ judge, judgeReason, usage, unjudged }: CodeResult): string {
  const details = judge !== "jev" ? [judgeReason, "ranked, not verified"] : [
    usage.models.join(", "),
    `${counted(usage.inputTokens, "token")}${usage.cachedInputTokens ? `, ${usage.cachedInputTokens} cached` : ""}`,
    unjudged && `${unjudged} unjudged`,
  ];
  return `Judge: ${judge} (${oneLine(details.filter(Boolean).join("; "))}).`;
}

function omittedLines({ source, leads, files, tests }: CodeResult["omitted"]): string[] {
  const parts = [
    source && `source of ${counted(source, "declaration")}`,
    leads && counted(leads, "lead"),
    files && counted(files, "file"),
    tests && counted(tests, "test file"),
  ].filter(Boolean);
  return parts.length ? [`Omitted at the byte limit: ${parts.join(", ")}.`] : [];
}

function fileLines({ path, roles, leads, blocks }: CodeFile): string[] {
  const shown = blocks.length ? "selected source and structural context below" : "locations only";
  return [
    `- ${printableJson(path)} — ${roles.join(", ") || "relevant; role uncertain"}; ${shown}`,
    ...leads.map(({ name, start, end }) => `  Reading lead ${oneLine(name)}: lines ${start}-${end}`),
  ];
}
