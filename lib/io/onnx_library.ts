import { basename, join } from "node:path";
import { packageFile } from "./assets.ts";
import { Failure, messageOf } from "./failure.ts";
import { fileInfo, remove, writeAtomically } from "./files.ts";
import { cacheFolder, temporaryFolder } from "./folders.ts";

/** As in deno.json. Release 1.31 stores a device id and reports to its maker, and has no build for Intel macOS. */
const RELEASE = "1.23.2";
const LIBRARIES: Record<string, string> = {
  linux: "libonnxruntime.so.1",
  darwin: `libonnxruntime.${RELEASE}.dylib`,
  windows: "onnxruntime.dll",
};

/** The path, in the onnxruntime-node package, of a platform's library; undefined where it has none. */
export function libraryFile(os: string, arch: string): string | undefined {
  const platform = `${os === "windows" ? "win32" : os}/${arch === "x86_64" ? "x64" : "arm64"}`;
  return LIBRARIES[os] && `bin/napi-v6/${platform}/${LIBRARIES[os]}`;
}

/**
 * Loads ONNX Runtime and returns its `OrtApiBase`, or throws with the reason. The library has to be a file, so it is
 * unpacked: into the cache, or else for this run alone.
 */
export async function loadOnnxLibrary(): Promise<Deno.PointerObject> {
  if (Deno.permissions.querySync({ name: "ffi" }).state !== "granted") {
    throw new Failure("NoEncoder", "it needs --allow-ffi");
  }
  const file = libraryFile(Deno.build.os, Deno.build.arch);
  if (!file) throw new Failure("NoEncoder", `ONNX Runtime has no build for ${Deno.build.target}`);
  const cache = cacheFolder();
  try {
    if (cache) return await loadFrom(join(cache, "native", `onnxruntime-${RELEASE}-${Deno.build.target}`), file);
  } catch {
    // The cache may be full, read-only, damaged, or mounted so that nothing in it runs.
  }
  const folder = Deno.makeTempDirSync({ dir: temporaryFolder(), prefix: "jevfetch-" });
  try {
    return await loadFrom(folder, file);
  } catch (error) {
    throw new Failure("NoEncoder", `ONNX Runtime did not load: ${messageOf(error)}`);
  } finally {
    // Windows keeps a loaded library's file locked.
    if (Deno.build.os !== "windows") remove(folder);
  }
}

async function loadFrom(folder: string, file: string): Promise<Deno.PointerObject> {
  const library = join(folder, basename(file));
  // Loading a cut-off library crashes the process, so its size is noted once it is written, and checked.
  const receipt = (): string => join(folder, `complete-${fileInfo(library)?.size}`);
  if (!fileInfo(receipt())) {
    writeAtomically(library, await packageFile("onnxruntime-node", file), 0o700);
    writeAtomically(receipt(), "");
  }
  try {
    return Deno.dlopen(library, { OrtGetApiBase: { parameters: [], result: "pointer" } }).symbols.OrtGetApiBase()!;
  } catch (error) {
    remove(receipt());
    throw error;
  }
}
