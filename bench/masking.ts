/**
 * How much of ordinary code and documentation is masked before it goes to Jev. Public folders hold next to no real
 * secrets, so every masked line counts as a mistake, though many are the made-up passwords of tests and examples.
 *
 *     deno run -A bench/masking.ts FOLDER... [--lines]
 *
 * @module
 */
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { maskerFor } from "../lib/text/mask_secrets.ts";
import { readSource } from "../lib/tree/read_source.ts";
import { walk } from "../lib/tree/walk.ts";

const { positionals: folders, values } = parseArgs({ allowPositionals: true, options: { lines: { type: "boolean" } } });
const rows: Record<string, Record<string, number>> = {};
const total = { lines: 0, masked: 0, megabytes: 0, seconds: 0 };

function rowOf({ lines, masked, megabytes, seconds }: typeof total): Record<string, number> {
  const rounded = (value: number): number => Number(value.toFixed(1));
  return { lines, masked, "per 10,000": rounded(masked / lines * 10_000), "MB/s": rounded(megabytes / seconds) };
}

for (const folder of folders) {
  const { root, files } = await walk(folder);
  const own = { lines: 0, masked: 0, megabytes: 0, seconds: 0 };
  // Lock files and generated code are full of hashes, and are seldom sent.
  for (
    const { path } of files.filter(({ path, secondary }) => !secondary && !/[.-]lock\b|\.(?:sum|svg|map)$/.test(path))
  ) {
    const { text } = await readSource(root, path);
    if (!text) continue;
    const started = performance.now();
    const after = (await maskerFor(text))(text).split("\n");
    const seconds = (performance.now() - started) / 1000;
    const before = text.split("\n");
    const changed = [...before.keys()].filter((at) => before[at] !== after[at]);
    for (const sum of [own, total]) {
      sum.lines += before.length;
      sum.masked += changed.length;
      sum.megabytes += text.length / 1e6;
      sum.seconds += seconds;
    }
    for (const at of values.lines ? changed : []) {
      const from = Math.max(0, after[at].indexOf("[masked]") - 50);
      console.log(
        `${path}:${at + 1}: ${before[at].slice(from, from + 120).trim()}  =>  ${after[at].slice(from + 40, from + 70)}`,
      );
    }
  }
  rows[basename(root)] = rowOf(own);
}
console.table({ ...rows, all: rowOf(total) });
