import { counted } from "../../lib/text/counted.ts";
import { printableJson } from "../../lib/text/printable.ts";
import type { Problem, SkipReason, WalkReport } from "../../lib/tree/policy.ts";

const LIFTED_BY: Partial<Record<SkipReason, string>> = {
  hidden: "--hidden",
  ignored: "--no-ignore",
  dependency: "--include-dependencies",
  sensitive_name: "--include-sensitive",
  private_key: "--include-sensitive",
};
const CAUSES: Record<Problem["kind"], string> = { unreadable: "unreadable", too_large: "over 16 MiB" };
const MAX_NAMED_FILES = 5;

/** What was skipped, the commonest reason first, and which flag lifts each. */
export function skippedLines(skipped: WalkReport["skipped"]): string[] {
  const counts = Object.entries(skipped).sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1));
  const flags = counts.flatMap(([reason]) => {
    const flag = LIFTED_BY[reason as SkipReason];
    return flag ? `${flag} for "${reason}"` : [];
  });
  const reasons = counts.map(([reason, count]) => `"${reason}" ${count}`);
  return [
    ...reasons.length ? [`Skipped paths (a skipped directory counts once): ${reasons.join("; ")}.`] : [],
    ...flags.length ? [`To search them, add ${flags.join(", ")}.`] : [],
  ];
}

/** How many files were not searched because they are secret. */
export function withheldLines({ sensitive_name = 0, private_key = 0 }: WalkReport["skipped"]): string[] {
  const count = sensitive_name + private_key;
  return count ? [`Withheld as secret: ${counted(count, "file")}.`] : [];
}

/** The files that should have been searched and could not be. */
export function problemLines(problems: Problem[]): string[] {
  return problems.length ? [`Not searched: ${someOf(problems, ({ kind }) => CAUSES[kind])}.`] : [];
}

/** Says which of these files had their character set guessed. */
export function guessedNotes(files: { path: string; guessed?: string }[]): string[] {
  const own = files.filter(({ guessed }) => guessed);
  return own.length ? [`The character set was guessed for ${someOf(own, ({ guessed }) => guessed!)}.`] : [];
}

function someOf<File extends { path: string }>(files: File[], detailOf: (file: File) => string): string {
  const named = files.slice(0, MAX_NAMED_FILES).map((file) => `${printableJson(file.path)} (${detailOf(file)})`);
  return [...named, ...files.length > named.length ? [`and ${files.length - named.length} more`] : []].join(", ");
}
