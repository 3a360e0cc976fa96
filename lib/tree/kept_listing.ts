import { join, sep } from "node:path";
import { fileInfo } from "../io/files.ts";
import { type ListedFolder, type Listing, parentOf, type WalkedFile } from "./listing.ts";
import { isSettled, stampOf } from "./stamp.ts";
import { numberCount, openTable, packTable, type Table } from "./table.ts";

/** A listing as it is stored: a row for each folder, and then for each file. */
export type KeptListing = Table<{
  root: string;
  folderCount: number;
  /** What few folders have, by their row. */
  details: [number, Pick<ListedFolder, "watched" | "skipped" | "problems">][];
}>;

/** The stamp, then a folder's signature, or a file's size and what the walk said of it. */
const COLUMNS = 3;
const SAID: WalkedFile["secondary"][] = [undefined, false, "vendored", "generated"];
const ROWS_A_TURN = 256;

export function packListing({ root, folders, files }: Listing): Uint8Array {
  const numbers: number[] = [], details: KeptListing["rest"]["details"] = [];
  folders.forEach(({ stamp, signature, watched, skipped, problems }, at) => {
    numbers.push(stamp, signature, 0);
    if (watched || skipped || problems) details.push([at, { watched, skipped, problems }]);
  });
  for (const { stamp, size, secondary, changedAt } of files) {
    // An edit may yet leave a fresh file's stamp as it is, so it is stored as changed.
    numbers.push(isSettled(changedAt) ? stamp : ~stamp, size, SAID.indexOf(secondary));
  }
  const names = folders.map(({ prefix }) => prefix).concat(files.map(({ path }) => path));
  return packTable({ names, numbers, rest: { root, folderCount: folders.length, details } });
}

/** How many files and folders a packed listing has. */
export function rowsIn(bytes: Uint8Array): number {
  return numberCount(bytes) / COLUMNS;
}

export function listingOf({ names, numbers, rest: { root, folderCount, details } }: KeptListing): Listing {
  const folders: ListedFolder[] = [], files: WalkedFile[] = [];
  names.forEach((path, row) => {
    const stamp = numbers[row * COLUMNS], second = numbers[row * COLUMNS + 1];
    if (row < folderCount) folders.push({ prefix: path, stamp, signature: second });
    else files.push({ path, size: second, changedAt: 0, stamp, secondary: SAID[numbers[row * COLUMNS + 2]] });
  });
  for (const [at, detail] of details) Object.assign(folders[at], detail);
  return { root, folders, files };
}

/** The folders for which an ignore file, git's index or the like has changed. */
export function foldersWithNewRules({ names, rest }: KeptListing): string[] {
  return rest.details.filter(([, { watched }]) => watched?.some(([path, stamp]) => differs(path, stamp, true)))
    .map(([at]) => names[at]);
}

/**
 * The folders that have changed or hold a file that has. Threads that share `nextRow`, a counter, share the rows
 * between them.
 */
export function changedFolders(bytes: Uint8Array, nextRow: Int32Array = new Int32Array(1)): string[] {
  const { namesAt, numbers, rest } = openTable<KeptListing["rest"]>(bytes);
  const base = join(rest.root, sep), changed = new Set<string>();
  for (let row; (row = Atomics.add(nextRow, 0, ROWS_A_TURN)) < rowsIn(bytes);) {
    for (const name of namesAt(row, row + ROWS_A_TURN)) {
      if (differs(base + name, numbers[row * COLUMNS], false)) {
        changed.add(row < rest.folderCount ? name : parentOf(name));
      }
      row++;
    }
  }
  return [...changed];
}

function differs(path: string, stamp: number, isWatched: boolean): boolean {
  try {
    const info = fileInfo(path, isWatched);
    // `.git` is watched in case it is a file. As a folder it changes all the time.
    return stampOf(isWatched && !info?.isFile ? undefined : info) !== stamp;
  } catch {
    // A watched file that cannot be reached counts as absent. Of any other, the walk will report the failure.
    return !isWatched || stamp !== 0;
  }
}
