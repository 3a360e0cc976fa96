import { type FileInfo, fileInfo, readBytes } from "../io/files.ts";
import { decodeText } from "../text/decode.ts";
import { lastingStampOf } from "./stamp.ts";

let watched: [string, number][] | undefined;

/** Calls `read`, which must not be asynchronous, and adds to `list` each file that it asks for here, with its stamp. */
export function watchingSettings<T>(list: [string, number][], read: () => T): T {
  watched = list;
  try {
    return read();
  } finally {
    watched = undefined;
  }
}

/** Counts a file that may be read later among those that `watchingSettings` lists. Undefined if it is not there. */
export function watch(path: string): FileInfo | undefined {
  let info: FileInfo | undefined;
  try {
    info = fileInfo(path);
  } catch {
    // As for git, one that cannot be read counts as absent.
  }
  watched?.push([path, lastingStampOf(info?.isFile ? info : undefined)]);
  return info;
}

/**
 * One of git's own files. As for git, one that cannot be read counts as absent. A repository can name any path here,
 * so devices and pipes, which never end, are not opened.
 */
export function readGitFile(path: string, maxBytes: number): Uint8Array | undefined {
  try {
    const info = watch(path);
    return info?.isFile && info.size <= maxBytes ? readBytes(path) : undefined;
  } catch {
    return undefined;
  }
}

/** The text of an ignore file, a configuration file or a pointer such as `.git`. */
export function readSettings(path: string): string | undefined {
  const bytes = readGitFile(path, 4 * 1024 * 1024);
  return bytes && decodeText(bytes);
}
