import type { FileRecord } from "../../lib/tree/index/segment.ts";

/** A folder and the files that count as its own. */
export interface Folder {
  /** Ends in `/`; empty for the root. */
  path: string;
  files: FileRecord[];
  /** How many of its lines are the project's own source code. */
  weight: number;
}

const MAX_PARTS = 30;
/** A folder is split if it has this share of the code, and a subfolder must have a tenth of that to stand apart. */
const SPLIT_SHARE = 0.15;
const STYLE_SHEET = /\.(?:less|s[ac]ss|styl)$/;

export function isOwnCode({ kind, secondary, path }: FileRecord): boolean {
  return kind === "code" && !secondary && !STYLE_SHEET.test(path);
}

/** The main parts of a tree, the heaviest first: its top folders, with the largest of them split into their own. */
export function partsOf(files: FileRecord[]): Folder[] {
  const parts = [folderOf("", files)];
  const total = parts[0].weight;
  for (const pending = [...parts]; pending.length;) {
    const folder = pending.sort((a, b) => a.weight - b.weight).pop()!;
    const isRoot = folder.path === "";
    if (!isRoot && folder.weight <= total * SPLIT_SHARE) break;
    const inside = Map.groupBy(folder.files, ({ path }) => path.slice(0, path.indexOf("/", folder.path.length) + 1));
    const subfolders = [...inside].filter(([path]) => path).map(([path, files]) => folderOf(path, files))
      .filter(({ weight }) => isRoot || weight >= total * SPLIT_SHARE / 10)
      .sort((a, b) => b.weight - a.weight || b.files.length - a.files.length)
      .slice(0, MAX_PARTS - parts.filter(({ files }) => files.length).length);
    for (const { path, weight } of subfolders) {
      inside.delete(path);
      folder.weight -= weight;
    }
    folder.files = [...inside.values()].flat();
    parts.push(...subfolders);
    pending.push(...subfolders);
  }
  return parts.filter(({ files }) => files.length).sort((a, b) => b.weight - a.weight);
}

/** The commonest extensions of some files. */
export function extensionsOf(files: FileRecord[]): string[] {
  const groups = Map.groupBy(
    files,
    ({ path }) => path.slice(Math.max(path.lastIndexOf("."), path.lastIndexOf("/") + 1)),
  );
  return [...groups].filter(([, own]) => own.length >= files.length / 8).sort(([, a], [, b]) => b.length - a.length)
    .slice(0, 3).map(([extension]) => extension);
}

function folderOf(path: string, files: FileRecord[]): Folder {
  return { path, files, weight: files.reduce((sum, file) => sum + (isOwnCode(file) ? file.lineCount : 0), 0) };
}
