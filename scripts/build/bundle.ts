import { basename, dirname, join, posix } from "node:path";
import { entryModules, filesUnder, runTool } from "./project.ts";

/** Imports that the executable never reaches: an option of TypeScript's, and packages that only lend it files. */
const NEVER_IMPORTED = [
  "source-map-support",
  "@dqbd/tiktoken",
  "@vscode/tree-sitter-wasm",
  "onnxruntime-node",
  "pyodide",
];

/**
 * Bundles the program into `folder`, as main.js, a file for each worker and a chunk for each `import()`.
 * `archivePlace` is the source of the module that says where the assets are.
 */
export async function bundle(folder: string, archivePlace: string): Promise<void> {
  const entries = entryModules();
  await runTool(Deno.execPath(), [
    "bundle",
    "--minify",
    "--code-splitting",
    ...NEVER_IMPORTED.map((name) => `--external=${name}`),
    `--outdir=${folder}`,
    ...entries,
  ]);
  const bundledEntries = entries.map((path) => path.replace(/\.ts$/, ".js"));
  for (const file of filesUnder(".", folder)) {
    const specifierOf = (target: string): string => JSON.stringify(`./${posix.relative(dirname(file), target)}`);
    let code = Deno.readTextFileSync(join(folder, file));
    // The bundler does not follow `new Worker(new URL(...))`.
    for (const [at, source] of entries.entries()) {
      code = code.replaceAll(`"./${basename(source)}"`, specifierOf(bundledEntries[at]));
    }
    if (bundledEntries.includes(file)) code = `import ${specifierOf("prelude.js")};${code.replace(/^#!.*/, "")}`;
    Deno.writeTextFileSync(join(folder, file), code);
  }
  Deno.copyFileSync(new URL("./runtime/prelude.js", import.meta.url), join(folder, "prelude.js"));
  Deno.writeTextFileSync(join(folder, "archive_place.js"), archivePlace);
}
