import { Buffer } from "node:buffer";
import { join } from "node:path";
import { firstFrom } from "./listing.ts";
import { readGitFile } from "./read_settings.ts";

const MAX_INDEX_BYTES = 512 * 1024 * 1024;
const SIGNATURE = 0x44495243;
const SPLIT_INDEX = 0x6c696e6b;
const STAT_BYTES = 40;
const HAS_MORE_FLAGS = 0x4000;
const MAX_PATH_BYTES = 4096;

/** The paths of one index file, in git's order: path n is `bytes` from `ends[n]` to `ends[n + 1]`. */
interface SortedPaths {
  bytes: Uint8Array;
  ends: number[];
  /** The name of the shared index that holds the other entries, if the index is split. */
  shared?: string;
}

/**
 * Whether git tracks a file, or anything in a folder, by its index file (versions 2 to 4). `hashBytes` is the length of
 * the repository's object names. A damaged index gives the paths before the damage.
 */
export function trackedPaths(gitFolder: string, hashBytes: number): (path: string) => boolean {
  const lists = [readIndex(join(gitFolder, "index"), hashBytes)];
  if (lists[0].shared) lists.push(readIndex(join(gitFolder, `sharedindex.${lists[0].shared}`), hashBytes));
  return (path) => lists.some((list) => pathFrom(list, path) === path || isFolderIn(list, `${path}/`));
}

function isFolderIn(list: SortedPaths, folder: string): boolean {
  return pathFrom(list, folder).startsWith(folder);
}

/** The first path that does not sort before `path`. A walk asks about few, so the others are never made strings. */
function pathFrom({ bytes, ends }: SortedPaths, path: string): string {
  const sought = new TextEncoder().encode(path);
  const low = firstFrom(ends.length - 1, (at) => Buffer.compare(bytes.subarray(ends[at], ends[at + 1]), sought) < 0);
  return new TextDecoder().decode(bytes.subarray(ends[low], ends[low + 1] ?? 0));
}

function readIndex(file: string, hashBytes: number): SortedPaths {
  const bytes = readGitFile(file, MAX_INDEX_BYTES) ?? new Uint8Array();
  const paths: SortedPaths = { bytes: new Uint8Array(bytes.length + MAX_PATH_BYTES), ends: [0] };
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < 12 || view.getUint32(0) !== SIGNATURE) return paths;
  const sharesPrefixes = view.getUint32(4) === 4;
  let at = 12, length = 0, written = 0;
  for (let left = view.getUint32(8); left > 0; left--) {
    const start = at;
    at += STAT_BYTES + hashBytes;
    if (at + 4 > bytes.length) return paths;
    at += view.getUint16(at) & HAS_MORE_FLAGS ? 4 : 2;
    let kept = 0;
    if (sharesPrefixes) {
      let dropped = bytes[at] & 127;
      while (bytes[at++] & 128) dropped = (dropped + 1) * 128 + (bytes[at] & 127);
      kept = length - dropped;
      if (kept < 0) return paths;
    }
    if (written + MAX_PATH_BYTES > paths.bytes.length) {
      paths.bytes = Buffer.concat([paths.bytes], written * 2 + MAX_PATH_BYTES);
    }
    const names = paths.bytes, previous = written - length;
    for (length = 0; length < kept; length++) names[written + length] = names[previous + length];
    while (bytes[at] && length < MAX_PATH_BYTES) names[written + length++] = bytes[at++];
    if (bytes[at] !== 0) return paths;
    paths.ends.push(written += length);
    at = sharesPrefixes ? at + 1 : start + (at - start + 8 & ~7);
  }
  for (; at + 8 + hashBytes <= bytes.length; at += 8 + view.getUint32(at + 4)) {
    if (view.getUint32(at) !== SPLIT_INDEX) continue;
    return { ...paths, shared: Buffer.from(bytes.subarray(at + 8, at + 8 + hashBytes)).toString("hex") };
  }
  return paths;
}
