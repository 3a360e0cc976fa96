import { counted } from "../../lib/text/counted.ts";
import { oneLine, printableJson } from "../../lib/text/printable.ts";
import { byteLength } from "../../lib/text/size.ts";
import type { CodeFile, CodeResult, Lead } from "../result.ts";
import { matchLines, sourceBlockLines } from "./source_lines.ts";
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
export function renderJson(result: object): string {
  return `${printableJson(result)}\n`;
}

export function wholePacket(result: CodeResult): string {
  const { files, tests, missing, agentsFiles, omitted, testCommand, hint } = result;
  const found = files.length + tests.length + omitted.files;
  const closing = [
    ...omittedLines(result),
    ...testCommand ? [`Suggested test command (in the root; not run): ${testCommand}`] : [],
    ...hint ? [hint] : [],
  ];
  return [
    `Jevgrep: ${files.length} relevant files${result.incomplete ? "; discovery incomplete" : ""}.`,
    judgeLine(result),
    ...found || result.incomplete ? [] : ["No confident match found under this root."],
    ...missing.length ? [`Not in the tree: ${oneLine(missing.join(", "))}`] : [],
    ...agentsFiles.length
      ? [`AGENTS.md lookup (root and returned-file ancestors): ${agentsFiles.map(printableJson).join(", ")}.`]
      : [],
    ...result.notes.map((note) => `Note: ${oneLine(note)}`),
    ...withheldLines(result.skipped),
    ...found ? [] : skippedLines(result.skipped),
    ...problemLines(result.problems),
    ...[...files, ...tests].flatMap(blockLines),
    ...matchLines(result.matches),
    ...leadLines("Also:", files),
    ...leadLines("Related tests:", tests),
    "",
    ...closing,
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

function omittedLines({ omitted: { source, leads, matches, files, tests }, limit }: CodeResult): string[] {
  const parts = [
    matches && counted(matches, "matching line"),
    source && `source of ${counted(source, "declaration")}`,
    leads && counted(leads, "lead"),
    files && counted(files, "file"),
    tests && counted(tests, "test file"),
  ].filter(Boolean).join(", ");
  const [where, flags] = limit
    ? ["the limits", "--max-output-bytes or --limit"]
    : ["the byte limit", "--max-output-bytes"];
  return parts ? [`Omitted at ${where}: ${parts}. For more, raise ${flags}.`] : [];
}

/** The last block that shows a part of a lead, which is then a declaration that was cut. */
function lastPartOf({ blocks }: CodeFile, lead: Lead): CodeFile["blocks"][number] | undefined {
  return blocks.findLast(({ start, end }) => start <= lead.end && lead.start <= end);
}

function blockLines(file: CodeFile): string[] {
  return file.blocks.flatMap((block) => [
    ...sourceBlockLines(file.path, block),
    ...file.leads.filter((lead) => lastPartOf(file, lead) === block)
      .map(({ name, start, end }) =>
        `Cut: ${oneLine(name)} is lines ${start}-${end}; --show FILE:${start} prints it whole.`
      ),
  ]);
}

function leadLines(heading: string, files: CodeFile[]): string[] {
  const lines = files.flatMap((file) => {
    const leads = file.leads.filter((lead) => !lastPartOf(file, lead));
    return leads.length
      ? [
        `- ${printableJson(file.path)}`,
        ...leads.map(({ name, start, end }) => `  Reading lead ${oneLine(name)}: lines ${start}-${end}`),
      ]
      : [];
  });
  return lines.length ? ["", heading, ...lines] : [];
}
