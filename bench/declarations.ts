/**
 * Compares the declarations that jg finds with those of real parsers: Python's `ast`, TypeScript's compiler and
 * tree-sitter's grammars, as a checkout of commit 114f735 (OLD) runs them. Only its configuration names their packages.
 *
 *     deno run -A --config OLD/deno.json bench/declarations.ts OLD FOLDER... [--differences EXTENSION]
 *
 * @module
 */
import { extname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { type Declaration, declarationsIn } from "../grep/parse/declarations.ts";
import { readSource } from "../lib/tree/read_source.ts";
import { walk } from "../lib/tree/walk.ts";

const PARSED = /\.(py|[jt]sx?|go|rs|java|c|h|cc|cpp|cs|rb|php|sh)$(?<!\.min\.js)/;
/** Of each extension in each folder, an even sample of this many files is compared. */
const SAMPLE = 120;

const { positionals: [checkout, ...folders], values } = parseArgs({
  allowPositionals: true,
  options: { differences: { type: "string" } },
});
if (folders.length === 0) {
  console.error(
    "usage: deno run -A --config OLD/deno.json bench/declarations.ts OLD FOLDER... [--differences EXTENSION]",
  );
  Deno.exit(2);
}
const reference = await import(pathToFileURL(resolve(checkout, "grep/parse/declarations.ts")).href);
const rows: Record<string, { files: number; expected: number; found: number; exact: number; extra: number }> = {};

const functions = (units: Declaration[]): Declaration[] => units.filter(({ kind }) => /function|method/.test(kind));

// Where a parser does not load, that commit cuts the file by lines without a word.
const [probed] = await reference.declarationsOf([{ path: "a.go", text: "package a\nfunc f() {}\n" }]);
if (functions(probed).length === 0) throw new Error(`The parsers did not load; pass --config ${checkout}/deno.json.`);

for (const folder of folders) {
  const { root, files } = await walk(folder);
  const paths = files.map(({ path }) => path).filter((path) => PARSED.test(path));
  for (const [extension, all] of Map.groupBy(paths, (path) => extname(path).slice(1))) {
    if (values.differences && extension !== values.differences) continue;
    const row = rows[extension] ??= { files: 0, expected: 0, found: 0, exact: 0, extra: 0 };
    for (const path of all.filter((_, at) => at % Math.ceil(all.length / SAMPLE) === 0)) {
      const { text } = await readSource(root, path);
      if (!text) continue;
      const expected = functions((await reference.declarationsOf([{ path, text }]))[0]);
      const ours = functions(declarationsIn(path, text));
      const tell = (what: string, { name, start, end }: Declaration): void =>
        void (values.differences && console.log(`${what} ${root}/${path}:${start}-${end} ${name}`));
      row.files++;
      for (const one of expected) {
        const same = ours.find(({ start }) => start === one.start);
        // The title of a test or a handler no longer has its class before it.
        const isNamed = same && (same.name === one.name || !same.symbol && one.name.endsWith(`.${same.name}`));
        const isExact = isNamed && (same.end === one.end || same.wholeEnd === one.end);
        row.expected++;
        if (same) row.found++;
        if (isExact) row.exact++;
        else tell(same ? `differs (${same.name} to ${same.wholeEnd})` : "missed", one);
      }
      for (const one of ours.filter((one) => !expected.some(({ start }) => start === one.start))) {
        row.extra++;
        tell("extra", one);
      }
    }
  }
}
console.table(rows);
