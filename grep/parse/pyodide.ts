import { loadPyodide } from "pyodide";
import { openCache } from "../../lib/io/cache.ts";
import { PYTHON_PROGRAM } from "./python_program.ts";

export async function makePythonSnapshot(): Promise<Uint8Array> {
  const python = await loadPyodide({ _makeSnapshot: true });
  python.runPython(PYTHON_PROGRAM);
  return python.makeMemorySnapshot();
}

export async function startPython(): Promise<(text: string) => string> {
  const cache = openCache("python", { version: 1, maxBytes: 80e6 });
  let snapshot = await cache.read(PYTHON_PROGRAM);
  if (!snapshot) await cache.write(PYTHON_PROGRAM, snapshot = await makePythonSnapshot());
  return (await loadPyodide({ _loadSnapshot: snapshot })).globals.get("outline");
}
