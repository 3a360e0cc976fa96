import { basename, dirname, join } from "node:path";
import { Failure, messageOf } from "../io/failure.ts";
import { type FileInfo, fileInfo, realPath } from "../io/files.ts";
import { cacheFolder, configFolder, configHome } from "../io/folders.ts";

/** The real folder that a root names. If it names a file, that file's folder and name. */
export function resolveRoot(root: string): { folder: string; file?: string } {
  let info: FileInfo | undefined;
  try {
    info = fileInfo(root);
    if (info?.isDirectory) return { folder: realPath(root) };
    if (info?.isFile) return { folder: dirname(realPath(root)), file: basename(realPath(root)) };
  } catch (error) {
    throw unreadableRoot(root, error);
  }
  const cause = info ? "is neither a folder nor a regular file" : "does not exist";
  throw new Failure("BadRoot", `The root ${JSON.stringify(root)} ${cause}.`);
}

export function unreadableRoot(root: string, cause: unknown): Failure {
  return new Failure("BadRoot", `The root ${JSON.stringify(root)} cannot be read: ${messageOf(cause)}.`, { cause });
}

/** Our cache, and the folders where we and jevgrep keep keys. */
export function protectedFolders(): string[] {
  const folders = [cacheFolder(), configFolder(), configHome() && join(configHome()!, "jevgrep")];
  return folders.flatMap((folder) => {
    try {
      return folder ? [realPath(folder)] : [];
    } catch {
      // It is not there, or the walk cannot reach it either.
      return [];
    }
  });
}
