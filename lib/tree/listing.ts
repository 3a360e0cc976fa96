import type { Problem, SkipReason, WalkReport } from "./policy.ts";
import type { Secondary } from "./secondary.ts";

/** An eligible file. Its content has not been looked at. */
export interface WalkedFile {
  /** Relative to the root, with `/`. */
  path: string;
  size: number;
  /** When it was last written, in milliseconds; 0 if that is only known to be some time ago. */
  changedAt: number;
  /** A hash that differs after any edit that the file system records. */
  stamp: number;
  /** What its folders or `.gitattributes` say; false if those say that it is the project's own, whatever it holds. */
  secondary?: Secondary | false;
}

/** The eligible files under a root, sorted by path, and what was left out. */
export interface Walk extends WalkReport {
  /** A folder: absolute, with links resolved. */
  root: string;
  /** The name of the one file that was walked, if the root that was named is a file. */
  rootFile?: string;
  files: WalkedFile[];
}

/** A folder that a walk entered, with all that the outcome there depended on. */
export interface ListedFolder {
  /** From the root, ending in `/` unless it is empty. */
  prefix: string;
  /** Differs once an entry has been added, removed or renamed. */
  stamp: number;
  /** A hash of the rules that its subfolders inherit. */
  signature: number;
  /** Other files that were looked at, such as ignore files, by absolute path and with their stamps. */
  watched?: [string, number][];
  skipped?: WalkReport["skipped"];
  problems?: Problem[];
}

/** A walk, folder by folder, so that the next one can be limited to what has changed. */
export interface Listing extends Pick<Walk, "root" | "rootFile" | "files"> {
  /** Sorted by prefix. */
  folders: ListedFolder[];
  /** A file is newer than its folder's last change, so this file system does not show which folders have changed. */
  hasStaleFolderTimes?: boolean;
}

export function walkOf({ root, rootFile, files, folders }: Listing): Walk {
  const walked: Walk = { root, rootFile, files, skipped: {}, problems: [] };
  for (const { skipped, problems } of folders) {
    for (const reason in skipped) {
      walked.skipped[reason as SkipReason] = (walked.skipped[reason as SkipReason] ?? 0) +
        skipped[reason as SkipReason]!;
    }
    if (problems) walked.problems = walked.problems.concat(problems);
  }
  return walked;
}

/** The folder that a file or folder lies in. */
export function parentOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/", path.length - 2) + 1);
}

/** Hands out the parts of an earlier listing that still hold, given the folders in which something has changed. */
export function unchangedPart({ files, folders }: Listing, changed: string[]): {
  /** Takes a subfolder and all under it, if none of that has changed and `parent` passes on the same rules. */
  take(parent: string, name: string, signature: number): boolean;
  taken(): Pick<Listing, "files" | "folders">;
} {
  const touched = new Set<string>();
  for (let prefix of changed) for (; !touched.has(prefix); prefix = parentOf(prefix)) touched.add(prefix);
  const isTaken = { files: new Uint8Array(files.length), folders: new Uint8Array(folders.length) };
  const fileFrom = (path: string): number => firstFrom(files.length, (at) => files[at].path < path);
  const folderFrom = (path: string): number => firstFrom(folders.length, (at) => folders[at].prefix < path);
  return {
    take(parent, name, signature) {
      // `0` comes right after `/`.
      const [prefix, after] = [`${parent}${name}/`, `${parent}${name}0`];
      if (touched.has(prefix) || folders[folderFrom(prefix)]?.prefix !== prefix) return false;
      if (folders[folderFrom(parent)].signature !== signature) return false;
      isTaken.files.fill(1, fileFrom(prefix), fileFrom(after));
      isTaken.folders.fill(1, folderFrom(prefix), folderFrom(after));
      return true;
    },
    taken: () => ({
      files: files.filter((_, at) => isTaken.files[at]),
      folders: folders.filter((_, at) => isTaken.folders[at]),
    }),
  };
}

/** Binary search: the first place that is not before what is sought. */
export function firstFrom(length: number, isBefore: (at: number) => boolean): number {
  let low = 0;
  for (let high = length; low < high;) {
    const middle = low + high >> 1;
    if (isBefore(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}
