import type { OutlineNode, Outliner } from "./outline.ts";
import { compilePyodide, pythonSnapshot } from "./pyodide.ts";
import { resumeSnapshot } from "./python_machine.ts";
import { pythonSkeleton } from "./python_skeleton.ts";

/** Python's own `ast`. `shorten` is there for tests, which compare the skeleton's outline with the whole text's. */
export async function loadPython(mayCache = true, shorten: typeof pythonSkeleton = pythonSkeleton): Promise<Outliner> {
  const [wasm, snapshot] = await Promise.all([compilePyodide(), pythonSnapshot(mayCache)]);
  let outlineOf = resumeSnapshot(wasm, snapshot, "outline");

  function parse(text: string): OutlineNode[] | undefined {
    try {
      return JSON.parse(outlineOf(text)) ?? undefined;
    } catch (error) {
      // An overflow of the stack, say, leaves the interpreter in mid-call.
      outlineOf = resumeSnapshot(wasm, snapshot, "outline");
      throw error;
    }
  }

  return (text) => {
    const skeleton = shorten(text);
    return (skeleton === undefined ? undefined : parse(skeleton)) ?? parse(text);
  };
}
