import { isAbsolute, relative, resolve, sep } from "node:path";
import { Failure } from "./failure.ts";
import { fileInfo, realPath } from "./files.ts";
import { configFolder, savedFilesFolder, userId, workingFolder } from "./folders.ts";
import { isSensitivePath } from "./sensitive.ts";

/**
 * The real path of a file or folder that `jevfetch` may read: one under `folders` (the working folder unless given) or
 * the saved-files folder, and not a file of secrets. Users approve the command once, so it reads no more than
 * their agent may. `advice` ends the refusal.
 */
export function readablePath(path: string, advice: string, folders: string[] = [workingFolder()]): string {
  const written = resolve(folders[0], path);
  const info = fileInfo(written);
  if (!info) throw new Failure("FileNotFound", `There is no file or folder ${JSON.stringify(path)}.`);
  const real = realPath(written);
  const refuse = (cause: string): Failure => new Failure("RefusedFile", `${JSON.stringify(path)} ${cause}; ${advice}.`);
  if (!folders.some((folder) => isInside(folder, real)) && !isInsideOwn(savedFilesFolder(), real)) {
    throw refuse("is outside the working folder");
  }
  if (!info.isDirectory && [real, written].some(isSensitivePath) || isInsideOwn(configFolder(), real)) {
    throw refuse("has a name that usually holds secrets");
  }
  return real;
}

function isInside(folder: string, real: string): boolean {
  if (!fileInfo(folder)) return false;
  const path = relative(realPath(folder), real);
  return path.split(sep)[0] !== ".." && !isAbsolute(path);
}

/** The same for a folder of ours, which a sandbox may hide. In the shared temporary folder, a link could be anybody's. */
function isInsideOwn(folder: string | undefined, real: string): boolean {
  try {
    return !!folder && (fileInfo(folder, false)?.uid ?? undefined) === userId() && isInside(folder, real);
  } catch {
    return false;
  }
}
