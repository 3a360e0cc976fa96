import { type FileInfo, fileInfo } from "../io/files.ts";

/** The coarsest clock of a common file system. */
export const TICK_MS = 2000;

/** When a file was last written, in milliseconds. Its change of status shows an edit whose time was put back. */
export function changedAt({ mtime, ctime, birthtime }: FileInfo): number {
  return Math.max(mtime?.getTime() ?? 0, (ctime ?? birthtime)?.getTime() ?? 0);
}

/** A hash that differs after any edit that the file system records. It is 0 if there is no file. */
export function stampOf(info: FileInfo | undefined): number {
  if (!info) return 0;
  const { size, mtime, ctime, birthtime, ino, mode } = info;
  const times = mix(mix(size, mtime?.getTime() ?? 0), (ctime ?? birthtime)?.getTime() ?? 0);
  return mix(mix(times, ino ?? 0), mode ?? 0);
}

/** Whether this thread is told when the status of a folder, and so of any file, last changed. */
export function seesTimesOfChange(folder: string): boolean {
  return Boolean(fileInfo(folder, false)?.ctime);
}

/** Whether any edit from now on would change the stamp of what last changed at `time`. */
export function isSettled(time: number): boolean {
  return Math.abs(Date.now() - time) > TICK_MS;
}

/** As `stampOf`, but one that will never match if an edit could still leave the stamp as it is. */
export function lastingStampOf(info: FileInfo | undefined): number {
  return !info || isSettled(changedAt(info)) ? stampOf(info) : Math.random() * 2 ** 31 | 0;
}

export function mix(hash: number, value: number): number {
  hash = Math.imul(Math.imul(hash, 0x85ebca6b) ^ value, 0x9e3779b1);
  return hash ^ hash >>> 15;
}
