import { packageFile, type PackageName, projectFile } from "../../lib/io/assets.ts";
import { MODEL_FILES, modelFile } from "../../lib/io/model.ts";
import { IN_EXECUTABLE, libraryFile } from "../../lib/io/onnx_library.ts";
import { downloadProgress } from "../../lib/io/progress.ts";
import type { Assets } from "./archive.ts";
import { PACKAGE_FILES, PROJECT_FILES } from "./embedded_files.ts";
import { licenceNotices } from "./notices.ts";
import { onnxRuntimeFile } from "./onnx_runtime.ts";
import type { Platform } from "./platform.ts";
import { filesUnder } from "./project.ts";

export const NOTICES = "THIRD_PARTY_NOTICES.txt";

/** All that the executable for a platform carries besides its code. */
export async function collectAssets(platform: Platform): Promise<Assets> {
  const assets = await encoderAssets(platform);
  for (const [name, paths] of Object.entries(PACKAGE_FILES)) await addPackageFiles(assets, name as PackageName, paths);
  for (const path of PROJECT_FILES.flatMap((path) => filesUnder(path))) {
    assets.set(`project/${path}`, await projectFile(path));
  }
  assets.set(NOTICES, new TextEncoder().encode(await licenceNotices()));
  return assets;
}

/** ONNX Runtime and the model; neither where the runtime has no build, so that the executable ranks by words. */
export async function encoderAssets({ os, arch }: Platform): Promise<Assets> {
  const assets: Assets = new Map();
  const library = libraryFile(IN_EXECUTABLE, os, arch);
  if (!library) return assets;
  assets.set(`packages/onnxruntime-node/${library}`, await onnxRuntimeFile(library));
  const progress = downloadProgress();
  for (const name of MODEL_FILES) assets.set(`model/${name}`, await modelFile(name, { progress }));
  return assets;
}

async function addPackageFiles(assets: Assets, name: PackageName, paths: string[]): Promise<void> {
  for (const path of paths) assets.set(`packages/${name}/${path}`, await packageFile(name, path));
}
