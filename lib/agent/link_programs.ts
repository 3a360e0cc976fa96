import { delimiter, dirname, join } from "node:path";
import { isExecutable } from "../io/assets.ts";
import { isWindows, readEnv } from "../io/env.ts";
import { executablePath, linkExecutable } from "../io/executable.ts";
import { messageOf } from "../io/failure.ts";
import { fileInfo } from "../io/files.ts";

/** Makes the executable answer to both of its names, and says what was done or is left to do. */
export function linkPrograms(): string[] {
  if (!isExecutable) return ["This is run from source, so no jg link was made. Agents need the executable on PATH."];
  const own = executablePath();
  const folder = dirname(own);
  const notes = ["jevfetch", "jg"].flatMap((name) => {
    const path = join(folder, isWindows ? `${name}.exe` : name);
    if (fileInfo(path, false)) {
      return fileInfo(path)?.size === fileInfo(own)?.size ? [] : [`${path} is another program, and was left alone.`];
    }
    try {
      linkExecutable(path);
      return [`Linked ${path}`];
    } catch (error) {
      return [`Could not link ${path} (${messageOf(error)}). Link or copy ${own} to that name in a folder on PATH.`];
    }
  });
  const isOnPath = readEnv("PATH")?.split(delimiter).some((entry) =>
    holds(entry, isWindows ? "jevfetch.exe" : "jevfetch")
  );
  return isOnPath ? notes : [...notes, `Add ${folder} to PATH: agents call jevfetch and jg by their bare names.`];
}

function holds(folder: string, name: string): boolean {
  try {
    return fileInfo(join(folder, name)) !== undefined;
  } catch {
    // PATH may name folders that this user cannot enter.
    return false;
  }
}
