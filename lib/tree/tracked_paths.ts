import { join } from "node:path";
import { readGitFile } from "./read_settings.ts";

const MAX_INDEX_BYTES = 512 * 1024 * 1024;
const SIGNATURE = 0x44495243;
const SPLIT_INDEX = 0x6c696e6b;
const STAT_BYTES = 40;
const HAS_MORE_FLAGS = 0x4000;
const MAX_PATH_BYTES = 4096;

/**
 * The paths that git tracks, and their folders, read from its index file (versions 2 to 4). `hashBytes` is the length
 * of the repository's object names. A damaged index gives the paths before the damage.
 */
export function trackedPaths(gitFolder: string, hashBytes: number): Set<string> {
  const tracked = new Set<string>();
  const add = (path: string): void => {
    for (; path && !tracked.has(path); path = path.slice(0, Math.max(0, path.lastIndexOf("/")))) tracked.add(path);
  };
  const shared = readIndex(join(gitFolder, "index"), hashBytes, add);
  if (shared) readIndex(join(gitFolder, `sharedindex.${shared}`), hashBytes, add);
  return tracked;
}

/** Returns the name of the shared index that holds the other entries, if the index is split. */
function readIndex(file: string, hashBytes: number, add: (path: string) => void): string | undefined {
  const bytes = readGitFile(file, MAX_INDEX_BYTES);
  if (!bytes || bytes.length < 12) return undefined;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (view.getUint32(0) !== SIGNATURE) return undefined;
  const sharesPrefixes = view.getUint32(4) === 4;
  const decoder = new TextDecoder();
  const path = new Uint8Array(MAX_PATH_BYTES);
  let at = 12, length = 0;
  for (let left = view.getUint32(8); left > 0; left--) {
    const start = at;
    at += STAT_BYTES + hashBytes;
    if (at + 4 > bytes.length) return undefined;
    at += view.getUint16(at) & HAS_MORE_FLAGS ? 4 : 2;
    let kept = 0;
    if (sharesPrefixes) {
      let dropped = bytes[at] & 127;
      while (bytes[at++] & 128) dropped = (dropped + 1) * 128 + (bytes[at] & 127);
      kept = length - dropped;
    }
    const end = bytes.indexOf(0, at);
    length = kept + end - at;
    if (end < 0 || kept < 0 || length > MAX_PATH_BYTES) return undefined;
    path.set(bytes.subarray(at, end), kept);
    add(decoder.decode(path.subarray(0, length)));
    at = sharesPrefixes ? end + 1 : start + (end - start + 8 & ~7);
  }
  for (; at + 8 + hashBytes <= bytes.length; at += 8 + view.getUint32(at + 4)) {
    if (view.getUint32(at) !== SPLIT_INDEX) continue;
    return Array.from(bytes.subarray(at + 8, at + 8 + hashBytes), (byte) => byte.toString(16).padStart(2, "0")).join(
      "",
    );
  }
}
