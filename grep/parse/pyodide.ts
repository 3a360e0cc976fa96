import { embeddedAsset, packageFile, packageFolder } from "../../lib/io/assets.ts";
import { openCache } from "../../lib/io/cache.ts";
import { packSnapshot } from "./python_machine.ts";
import { PYTHON_PROGRAM } from "./python_program.ts";

export async function compilePyodide(): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await packageFile("pyodide", "pyodide.asm.wasm") as Uint8Array<ArrayBuffer>);
}

/** Starts Pyodide from cold, which takes seconds, and saves its memory with our program loaded. */
export async function makePythonSnapshot(): Promise<Uint8Array> {
  const { loadPyodide } = await import("pyodide");
  const python = await loadPyodide({ indexURL: packageFolder("pyodide"), jsglobals: {} });
  python.runPython(PYTHON_PROGRAM);
  const { HEAPU8 } = (python as unknown as { _module: { HEAPU8: Uint8Array } })._module;
  return packSnapshot(await compilePyodide(), HEAPU8);
}

/** The executable's snapshot. A library cannot carry one, so it makes its own on first use and caches it. */
export async function pythonSnapshot(mayWrite: boolean): Promise<Uint8Array> {
  const embedded = embeddedAsset("pyodide/snapshot.bin");
  if (embedded) return embedded;
  const cache = openCache("python", { version: 2, maxBytes: 40 * 2 ** 20 });
  const key = new TextDecoder().decode(await packageFile("pyodide", "package.json")) + PYTHON_PROGRAM;
  const cached = await cache.read(key);
  if (cached) return cached;
  const snapshot = await makePythonSnapshot();
  if (mayWrite) await cache.write(key, snapshot);
  return snapshot;
}
