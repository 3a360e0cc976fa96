import { Buffer } from "node:buffer";
import { delimiter, join } from "node:path";
import { readEnv } from "../../lib/io/env.ts";
import { appendArchive, type Assets } from "./archive.ts";
import { bundle, specifierFrom } from "./bundle.ts";
import { deferChunk } from "./defer_chunk.ts";
import { PERMISSION_FLAGS } from "./permissions.ts";
import { BuildError, filesUnder, runTool } from "./project.ts";

/** The last Deno that can be its own base binary. */
const OFFLINE_VERSION = "1.41.0";
/** Smaller chunks add too little to the start to be worth deferring. */
const DEFERRED_FROM_BYTES = 30_000;
/**
 * WebAssembly is validated only where it runs, and the heap may grow as far as under Deno 2. Functions are optimized
 * later than by default, or a short run spends a third of its CPU on compiling code that it hardly uses again.
 */
const V8_FLAGS = ["--wasm-lazy-validation", "--max-old-space-size=4096", "--invocation-count-for-turbofan=8000"];
/** Built-in modules that fall short in that version, and the files in runtime/offline/ that stand in for them. */
const STAND_INS = { "node:buffer": "buffer.js", "node:dns/promises": "dns.js", "node:util": "util.js" };

/** Deno 1.41.0: the one that JEVFETCH_OFFLINE_DENO names, or else the first on PATH. */
export async function findOfflineDeno(): Promise<string> {
  const named = readEnv("JEVFETCH_OFFLINE_DENO");
  const candidates = named ? [named] : (readEnv("PATH") ?? "").split(delimiter).map((folder) => join(folder, "deno"));
  for (const path of candidates) {
    const version = await runTool(path, ["--version"]).catch(() => "");
    if (version.startsWith(`deno ${OFFLINE_VERSION} `)) return Deno.realPathSync(path);
  }
  const problem = named ? `${named} is not Deno ${OFFLINE_VERSION}` : `Deno ${OFFLINE_VERSION} is not on PATH`;
  throw new BuildError(`${problem}; set JEVFETCH_OFFLINE_DENO to its executable (see docs/building.md).`);
}

/**
 * Builds `output` with Deno 1.41.0, which needs no download. That version cannot embed data files, so the assets are
 * appended to its base binary, where they cost nothing until they are read. `folder` is for scratch files.
 */
export async function compileOffline(output: string, folder: string, assets: Assets, deno: string): Promise<void> {
  const offset = Deno.statSync(deno).size;
  await bundle(folder, `import "./globals.js"; export const archivePath = Deno.execPath(), archiveOffset = ${offset};`);
  const withChunks = new Map(assets);
  for (const file of filesUnder(".", folder)) {
    let code = Deno.readTextFileSync(join(folder, file));
    for (const [builtIn, standIn] of Object.entries(STAND_INS)) {
      code = code.replace(new RegExp(`(?<=from ?|import\\()"${builtIn}"`, "g"), specifierFrom(file, standIn));
    }
    const deferred = code.length >= DEFERRED_FROM_BYTES ? deferChunk(code, `chunks/${file}`) : undefined;
    if (deferred) withChunks.set(`chunks/${file}`, new TextEncoder().encode(deferred.body));
    Deno.writeTextFileSync(join(folder, file), deferred?.stub ?? code);
  }
  await runTool(Deno.execPath(), [
    "bundle",
    "--minify",
    `--outdir=${folder}`,
    ...filesUnder("scripts/build/runtime/offline"),
  ]);
  const modules = filesUnder(".", folder);

  const base = join(folder, "base");
  Deno.writeFileSync(base, withoutLibraryPath(Deno.readFileSync(deno)));
  appendArchive(base, withChunks);
  await runTool(deno, [
    "compile",
    "--no-check",
    "--no-config",
    "--no-lock",
    "--unstable-http",
    "--unstable-ffi",
    `--v8-flags=${V8_FLAGS.join()}`,
    ...PERMISSION_FLAGS,
    ...modules.map((file) => `--include=./${file}`),
    `--output=${output}`,
    "main.js",
  ], { cwd: folder, env: { DENORT_BIN: base, DENO_DIR: join(folder, "cache") } });
}

/** conda-forge's binary takes its libraries from `../lib`, which for an executable in /tmp/tools is anybody's to fill. */
function withoutLibraryPath(binary: Uint8Array): Uint8Array {
  const libraryPath = "$ORIGIN/../lib";
  const bytes = Buffer.from(binary.buffer, binary.byteOffset, binary.length);
  const at = bytes.indexOf(`\0${libraryPath}\0`);
  if (at >= 0) bytes.write("/usr/lib".padEnd(libraryPath.length, "/"), at + 1);
  return bytes;
}
