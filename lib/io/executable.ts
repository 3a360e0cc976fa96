import { basename } from "node:path";
import { isWindows } from "./env.ts";

/** The running program's own file. */
export function executablePath(): string {
  return Deno.realPathSync(Deno.execPath());
}

/** Gives the running program a second name in its own folder. On Windows, symbolic links need privileges. */
export function linkExecutable(path: string): void {
  if (isWindows) Deno.linkSync(executablePath(), path);
  else Deno.symlinkSync(basename(executablePath()), path);
}
