import { pack } from "../../lib/pack/pack.ts";
import { counted } from "../../lib/text/counted.ts";
import { printableJson } from "../../lib/text/printable.ts";
import { byteLength, describeSize } from "../../lib/text/size.ts";
import type { Walk } from "../../lib/tree/walk.ts";
import { problemLines, skippedLines } from "./walk_report.ts";

const MAX_FOLDERS = 20;

/** What `jg files` prints: how much a search would cover, by top-level folder, and with `list` each path. */
export function renderFiles(
  { files, skipped, problems }: Walk,
  { list, interrupted, maxBytes }: { list?: boolean; interrupted: boolean; maxBytes: number },
): string {
  const bytesOf = (own: Walk["files"]): number => own.reduce((sum, { size }) => sum + size, 0);
  const folders = [...Map.groupBy(files, ({ path }) => path.includes("/") ? path.split("/")[0] : ".")]
    .map(([name, own]) => ({ name, count: own.length, bytes: bytesOf(own) }))
    .sort((a, b) => b.bytes - a.bytes);
  const render = (named: Walk["files"]): string =>
    [
      `Jevgrep files: ${counted(files.length, "file")} eligible (${describeSize(bytesOf(files))})` +
      `${interrupted ? "; interrupted" : ""}. No provider requests were made.`,
      "A search also leaves out files whose content is binary or a private key.",
      ...skippedLines(skipped),
      ...problemLines(problems),
      ...folders.slice(0, MAX_FOLDERS)
        .map(({ name, count, bytes }) =>
          `- ${printableJson(name)} — ${counted(count, "file")}, ${describeSize(bytes)}`
        ),
      ...folders.length > MAX_FOLDERS ? [`- ${folders.length - MAX_FOLDERS} more directories`] : [],
      ...list ? ["", "Eligible paths:", ...named.map(({ path }) => `- ${printableJson(path)}`)] : [],
      ...list && named.length < files.length
        ? [
          `Omitted at the byte limit: ${counted(files.length - named.length, "path")}. --max-output-bytes 0 lists all.`,
        ]
        : [],
      "",
      "End files.\n",
    ].join("\n");
  return render(
    list ? pack(files, { measure: (named) => byteLength(render(named)), budget: maxBytes, guess: 500 }) : [],
  );
}
