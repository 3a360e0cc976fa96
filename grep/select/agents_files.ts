import { fileInfo } from "../../lib/io/files.ts";

/** The folders above a path, each ending in `/`, from the root (which is "") down. */
export function foldersAbove(path: string): string[] {
  return ["", ...Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index + 1))];
}

/** Each AGENTS.md in the root or above one of these files. They are named, not read. */
export function findAgentsFiles(root: string, paths: string[]): string[] {
  return [...new Set(["", ...paths.flatMap(foldersAbove)])].map((folder) => `${folder}AGENTS.md`).filter((path) => {
    try {
      return fileInfo(`${root}/${path}`)?.isFile;
    } catch {
      // A link that loops, or leads where we may not look, gives an agent nothing to read.
      return false;
    }
  }).sort();
}
