import { isAbsolute, relative, resolve, sep } from "node:path";
import { Failure } from "./failure.ts";
import { fileInfo, realPath } from "./files.ts";
import { configFolder, savedFilesFolder, userId, workingFolder } from "./folders.ts";
import { isSensitiveName } from "./sensitive.ts";

/**
 * The real path of a file or folder that `jevfetch` may read: one under `folders` (the working folder unless given) or
 * the saved-files folder, with no sensitive name on the way. Users approve the command once, so it reads no more than
 * their agent may. `advice` ends the refusal.
 */
export function readablePath(path: string, advice: string, folders: string[] = [workingFolder()]): string {
  const written = resolve(folders[0], path);
  if (!fileInfo(written)) throw new Failure("FileNotFound", `There is no file or folder ${JSON.stringify(path)}.`);
  const real = realPath(written);
  const refuse = (cause: string): Failure => new Failure("RefusedFile", `${JSON.stringify(path)} ${cause}; ${advice}.`);
  const steps = folders.map((folder) => stepsFrom(folder, real)).find(Boolean) ??
    stepsFromOwn(savedFilesFolder(), real);
  if (!steps) throw refuse("is outside the working folder");
  const names = [...steps, ...relative(folders[0], written).split(sep).slice(-1)];
  if (names.some(isSensitiveName) || stepsFromOwn(configFolder(), real)) {
    throw refuse("has a name that usually holds secrets");
  }
  return real;
}

/** The names that lead from a folder down to a real path; undefined if it is not below. */
function stepsFrom(folder: string, real: string): string[] | undefined {
  if (!fileInfo(folder)) return undefined;
  const path = relative(realPath(folder), real);
  const steps = path.split(sep);
  return steps[0] === ".." || isAbsolute(path) ? undefined : steps;
}

/** The same for a folder of ours, which a sandbox may hide. In the shared temporary folder, a link could be anybody's. */
function stepsFromOwn(folder: string | undefined, real: string): string[] | undefined {
  try {
    return folder && (fileInfo(folder, false)?.uid ?? undefined) === userId() ? stepsFrom(folder, real) : undefined;
  } catch {
    return undefined;
  }
}
