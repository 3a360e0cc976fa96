import { join } from "node:path";
import { appendArchive, type Assets } from "./archive.ts";
import { bundle } from "./bundle.ts";
import { PERMISSION_FLAGS } from "./permissions.ts";
import { filesUnder, runTool } from "./project.ts";

const ARCHIVE = "assets.bin";
export const COMPILE_FLAGS: string[] = [
  "--no-check",
  "--no-config",
  "--no-lock",
  // The code cache is loaded from the shared temporary folder, with no check of its owner.
  "--no-code-cache",
  ...PERMISSION_FLAGS,
];

/** Writes the program as Deno 2 runs it: the bundle, with its assets in a file beside it. */
export async function stageOrdinary(folder: string, assets: Assets): Promise<void> {
  await bundle(folder, `export const archivePath = new URL("./${ARCHIVE}", import.meta.url), archiveOffset = 0;`);
  appendArchive(join(folder, ARCHIVE), assets);
}

/** Builds `output` with this Deno, which downloads its base binary for `target`. `folder` is for scratch files. */
export async function compileOrdinary(output: string, folder: string, assets: Assets, target: string): Promise<void> {
  await stageOrdinary(folder, assets);
  await runTool(Deno.execPath(), [
    "compile",
    ...COMPILE_FLAGS,
    `--target=${target}`,
    ...filesUnder(".", folder).map((file) => `--include=${file}`),
    `--output=${output}`,
    "main.js",
  ], { cwd: folder });
}
