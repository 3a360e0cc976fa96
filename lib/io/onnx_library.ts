import { Buffer } from "node:buffer";
import { basename, join } from "node:path";
import { isExecutable, packageFile } from "./assets.ts";
import { Failure, messageOf } from "./failure.ts";
import { fileInfo, readIfPresent, remove, writeAtomically } from "./files.ts";
import { cacheFolder, temporaryFolder } from "./folders.ts";

/** A release of the onnxruntime-node package, and the folder in it that holds the libraries. */
export interface OnnxRelease {
  version: string;
  folder: string;
  linuxName: string;
}

/** As in deno.json. Later releases have an install script, which downloads CUDA libraries or fails the install. */
const IN_PACKAGE: OnnxRelease = { version: "1.16.3", folder: "bin/napi-v3", linuxName: "libonnxruntime.so.1.16.3" };
/** It opens the model faster. Release 1.31 stores a device id and reports to its maker, and drops Intel macOS. */
export const IN_EXECUTABLE: OnnxRelease = {
  version: "1.23.2",
  folder: "bin/napi-v6",
  linuxName: "libonnxruntime.so.1",
};

/** What the library needs of a system, beyond what Deno does. */
export const ONNX_NEEDS: Record<string, string> = {
  windows: "the Microsoft Visual C++ runtime (vc_redist)",
  darwin: "macOS 13.4 or later",
};

/** The path, in the onnxruntime-node package, of a platform's library; undefined where it has none. */
export function libraryFile({ version, folder, linuxName }: OnnxRelease, os: string, arch: string): string | undefined {
  const name = { linux: linuxName, darwin: `libonnxruntime.${version}.dylib`, windows: "onnxruntime.dll" }[os];
  return name && `${folder}/${os === "windows" ? "win32" : os}/${arch === "x86_64" ? "x64" : "arm64"}/${name}`;
}

/**
 * Loads ONNX Runtime and returns its `OrtApiBase`, or throws with the reason. The library has to be a file, so it is
 * unpacked: into the cache, or else for this run alone.
 */
export async function loadOnnxLibrary(): Promise<Deno.PointerObject> {
  if (Deno.permissions.querySync({ name: "ffi" }).state !== "granted") {
    throw new Failure("NoEncoder", "it needs --allow-ffi");
  }
  const { os, arch, target } = Deno.build;
  const file = libraryFile(release(), os, arch);
  if (!file) throw new Failure("NoEncoder", `ONNX Runtime has no build for ${target}`);
  const cached = cachedFolder();
  try {
    if (cached) return await loadFrom(cached, file);
  } catch {
    // The cache may be full, read-only, or mounted so that nothing in it runs.
    tryToRemove(cached!);
  }
  const folder = Deno.makeTempDirSync({ dir: temporaryFolder(), prefix: "jevfetch-" });
  try {
    return await loadFrom(folder, file);
  } catch (error) {
    const needs = os in ONNX_NEEDS ? ` (it needs ${ONNX_NEEDS[os]})` : "";
    throw new Failure("NoEncoder", `ONNX Runtime did not load${needs}: ${messageOf(error)}`);
  } finally {
    tryToRemove(folder);
  }
}

/** Has the next load compare the cached library with the original, for damage that left its file times alone. */
export function distrustOnnxLibrary(): void {
  const folder = cachedFolder();
  if (folder) tryToRemove(join(folder, "checked"));
}

function release(): OnnxRelease {
  return isExecutable ? IN_EXECUTABLE : IN_PACKAGE;
}

function cachedFolder(): string | undefined {
  const cache = cacheFolder();
  return cache && join(cache, "native", `onnxruntime-${release().version}-${Deno.build.target}`);
}

/**
 * Loading a damaged library crashes the process, and reading it whole would slow every start. So it is compared with
 * the original once, and again whenever its size or times differ from those noted then.
 */
async function loadFrom(folder: string, file: string): Promise<Deno.PointerObject> {
  const [library, receipt] = [join(folder, basename(file)), join(folder, "checked")];
  const state = (): string => {
    const info = fileInfo(library, false);
    return JSON.stringify([info?.size, info?.ino, info?.mtime, info?.ctime]);
  };
  if (new TextDecoder().decode(readIfPresent(receipt)) !== state()) {
    const [original, present] = [await packageFile("onnxruntime-node", file), readIfPresent(library)];
    if (!present || Buffer.compare(present, original) !== 0) writeAtomically(library, original, 0o700);
    writeAtomically(receipt, state());
  }
  return Deno.dlopen(library, { OrtGetApiBase: { parameters: [], result: "pointer" } }).symbols.OrtGetApiBase()!;
}

function tryToRemove(path: string): void {
  try {
    remove(path);
  } catch {
    // It is read-only, or Windows has locked a library that is loaded.
  }
}
