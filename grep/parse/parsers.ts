import type { ParserName } from "../../lib/tree/languages.ts";
import { outlineMarkdown } from "./markdown.ts";
import type { Outliner } from "./outline.ts";

const loaded = new Map<ParserName, Promise<Outliner>>();

/** Each parser starts once in a process. */
export function loadParser(name: ParserName, mayCache = true): Promise<Outliner> {
  if (!loaded.has(name)) {
    loaded.set(name, start(name, mayCache));
    loaded.get(name)!.catch(() => loaded.delete(name));
  }
  return loaded.get(name)!;
}

async function start(name: ParserName, mayCache: boolean): Promise<Outliner> {
  if (name === "markdown") return outlineMarkdown;
  if (name === "python") return (await import("./python.ts")).loadPython(mayCache);
  if (name === "typescript") return (await import("./typescript.ts")).outlineTypeScript;
  return (await import("./tree_sitter.ts")).loadTreeSitter(name);
}
