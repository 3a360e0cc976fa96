import type { Outliner } from "./outline.ts";
import { startPython } from "./pyodide.ts";

export async function loadPython(): Promise<Outliner> {
  const outlineOf = await startPython();
  return (text) => JSON.parse(outlineOf(text)) ?? undefined;
}
