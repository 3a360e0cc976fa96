import { basename, dirname, join, posix } from "node:path";
import { LENDERS } from "./embedded_files.ts";
import { entryModules, filesUnder, runTool } from "./project.ts";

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
    ...LENDERS.map((name) => `--external=${name}`),
    `--outdir=${folder}`,
    ...entries,
  ]);
  const bundledEntries = entries.map((path) => path.replace(/\.ts$/, ".js"));
  for (const file of filesUnder(".", folder)) {
    let code = Deno.readTextFileSync(join(folder, file));
    // The bundler does not follow `new Worker(new URL(...))`.
    for (const [at, source] of entries.entries()) {
      code = code.replaceAll(`"./${basename(source)}"`, specifierFrom(file, bundledEntries[at]));
    }
    if (bundledEntries.includes(file)) {
      code = `import ${specifierFrom(file, "prelude.js")};${code.replace(/^#!.*/, "")}`;
    }
    Deno.writeTextFileSync(join(folder, file), code);
  }
  Deno.copyFileSync(new URL("./runtime/prelude.js", import.meta.url), join(folder, "prelude.js"));
  Deno.writeTextFileSync(join(folder, "archive_place.js"), archivePlace);
}

/** The quoted specifier by which one file of the bundle imports another. */
export function specifierFrom(file: string, target: string): string {
  return JSON.stringify(`./${posix.relative(dirname(file), target)}`);
}
