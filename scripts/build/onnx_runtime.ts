import { join } from "node:path";
import { IN_EXECUTABLE } from "../../lib/io/onnx_library.ts";
import { runTool } from "./project.ts";

/** A file of the executable's release of ONNX Runtime. It has a lock file of its own, so that only a build fetches it. */
export async function onnxRuntimeFile(path: string): Promise<Uint8Array> {
  const id = `onnxruntime-node@${IN_EXECUTABLE.version}`;
  const flags = ["--quiet", "--no-config", "--lock=scripts/build/onnx_runtime.lock", "--frozen"];
  await runTool(Deno.execPath(), ["cache", ...flags, `npm:${id}`]);
  const { npmPackages } = JSON.parse(await runTool(Deno.execPath(), ["info", "--json", ...flags, `npm:${id}`]));
  return Deno.readFileSync(join(npmPackages[id].localPath, path));
}
