import { foldersAbove } from "../select/agents_files.ts";
import type { WalkedFile } from "../../lib/tree/walk.ts";

/** A folder that holds eligible files. */
export interface Folder {
  /** Ends in `/`; the root's is empty. */
  path: string;
  files: WalkedFile[];
  folders: Folder[];
}

const PREVIEW = { names: 64, characters: 4096 };

export function folderTree(files: WalkedFile[]): Folder {
  const byPath = new Map<string, Folder>([["", { path: "", files: [], folders: [] }]]);
  for (const file of files) {
    let parent = byPath.get("")!;
    for (const path of foldersAbove(file.path)) {
      if (!byPath.has(path)) {
        byPath.set(path, { path, files: [], folders: [] });
        parent.folders.push(byPath.get(path)!);
      }
      parent = byPath.get(path)!;
    }
    parent.files.push(file);
  }
  return byPath.get("")!;
}

/** Every file under a folder, the nearest first. */
export function filesUnder(top: Folder): WalkedFile[] {
  const folders = [top];
  for (const folder of folders) for (const child of folder.folders) folders.push(child);
  return folders.flatMap(({ files }) => files);
}

/** What Jev is told of a folder: its children's names, those of folders ending in `/`, and some counts. */
export function previewOf({ path, files, folders }: Folder): object {
  const names = [...folders, ...files].map((child) => child.path.slice(path.length));
  let size = 0;
  const shown = names.slice(0, PREVIEW.names).filter((name) => (size += name.length + 1) <= PREVIEW.characters);
  const byExtension = Map.groupBy(files, (file) => /\.\w{1,10}$/.exec(file.path)?.[0] ?? "none");
  return {
    path,
    children: shown.join(" "),
    ...shown.length < names.length && { cut: true },
    files: files.length,
    folders: folders.length,
    extensions: [...byExtension].slice(0, 12).map(([extension, own]) => `${extension} ${own.length}`).join(", "),
  };
}
