import { join } from "node:path";
import { packageFile } from "./assets.ts";
import { Failure, messageOf } from "./failure.ts";
import { fileInfo, remove, writeAtomically } from "./files.ts";
import { cacheFolder, temporaryFolder } from "./folders.ts";

/** As in deno.json. Release 1.31 stores a device id and reports to its maker, and has no build for Intel macOS. */
const RELEASE = "1.23.2";
const BINDING = "onnxruntime_binding.node";
const LIBRARIES: Record<string, string> = {
  "linux/x64": "libonnxruntime.so.1",
  "linux/arm64": "libonnxruntime.so.1",
  "darwin/arm64": `libonnxruntime.${RELEASE}.dylib`,
  "darwin/x64": `libonnxruntime.${RELEASE}.dylib`,
  "win32/x64": "onnxruntime.dll",
  "win32/arm64": "onnxruntime.dll",
};
const LOG_ERRORS_ONLY = 3;
const MOST_THREADS = 4;

/** The addon builds its results with this class. */
export class Tensor<Data = Int32Array> {
  readonly location = "cpu";
  constructor(readonly type: string, readonly data: Data, readonly dims: number[]) {}
}

/** Runs the model and returns the named output. */
export type Session = (inputs: Record<string, Tensor>, output: string) => Float32Array;

interface Addon {
  initOrtOnce(logLevel: number, tensor: typeof Tensor): void;
  InferenceSession: new () => {
    loadModel(buffer: ArrayBufferLike, offset: number, length: number, options: object): unknown;
    run(inputs: object, outputs: object, options: object): Record<string, Tensor<Float32Array>>;
  };
}

/** The paths, in the onnxruntime-node package, of a platform's native files; none where it has none. */
export function nativeFiles(os: string, arch: string): string[] {
  const platform = `${os === "windows" ? "win32" : os}/${arch === "x86_64" ? "x64" : "arm64"}`;
  return platform in LIBRARIES ? [LIBRARIES[platform], BINDING].map((name) => `bin/napi-v6/${platform}/${name}`) : [];
}

/** Throws, with the reason, if the runtime cannot be loaded here. It costs nothing, so ask before fetching a model. */
export function checkRuntime(): void {
  if (Deno.permissions.querySync({ name: "ffi" }).state !== "granted") {
    throw new Failure("NoEncoder", "it needs --allow-ffi");
  }
  if (nativeFiles(Deno.build.os, Deno.build.arch).length === 0) {
    throw new Failure("NoEncoder", `ONNX Runtime has no build for ${Deno.build.target}`);
  }
}

/** Loads a model into ONNX Runtime's own addon, which is used directly because the package's loader cannot be compiled. */
export async function openSession(model: Uint8Array): Promise<Session> {
  const addon = await loadAddon();
  addon.initOrtOnce(LOG_ERRORS_ONLY, Tensor);
  const session = new addon.InferenceSession();
  const intraOpNumThreads = Math.min(MOST_THREADS, navigator.hardwareConcurrency);
  await session.loadModel(model.buffer, model.byteOffset, model.byteLength, {
    intraOpNumThreads,
    // Threads that spin while they wait make it several times slower whenever anything else wants a core.
    extra: { session: { intra_op: { allow_spinning: "0" } } },
  });
  return (inputs, output) => session.run(inputs, { [output]: null }, {})[output].data;
}

/** The addon finds its library beside itself, so both are unpacked: into the cache, or else for this run alone. */
async function loadAddon(): Promise<Addon> {
  const cache = cacheFolder();
  try {
    if (cache) return await loadFrom(join(cache, "native", `onnxruntime-${RELEASE}-${Deno.build.target}`));
  } catch {
    // The cache may be full, read-only, damaged, or mounted so that nothing in it runs.
  }
  const folder = Deno.makeTempDirSync({ dir: temporaryFolder(), prefix: "jevfetch-" });
  try {
    return await loadFrom(folder);
  } catch (error) {
    throw new Failure("NoEncoder", `ONNX Runtime did not load: ${messageOf(error)}`);
  } finally {
    // Windows keeps a loaded library's file locked.
    if (Deno.build.os !== "windows") remove(folder);
  }
}

async function loadFrom(folder: string): Promise<Addon> {
  // Loading a cut-off library crashes the process, so the sizes are noted once all are written, and checked.
  const paths = nativeFiles(Deno.build.os, Deno.build.arch);
  const unpacked = paths.map((path) => join(folder, path.split("/").at(-1)!));
  const receipt = (): string => join(folder, `complete-${unpacked.map((path) => fileInfo(path)?.size).join("-")}`);
  if (!fileInfo(receipt())) {
    for (const [at, path] of paths.entries()) {
      writeAtomically(unpacked[at], await packageFile("onnxruntime-node", path), 0o700);
    }
    writeAtomically(receipt(), "");
  }
  const { createRequire } = await import("node:module");
  try {
    return createRequire(join(folder, BINDING))(join(folder, BINDING));
  } catch (error) {
    remove(receipt());
    throw error;
  }
}
