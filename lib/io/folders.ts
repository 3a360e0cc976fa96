import { join } from "node:path";
import { isWindows, readEnv } from "./env.ts";

export function homeFolder(): string | undefined {
  return readEnv(isWindows ? "USERPROFILE" : "HOME");
}

/** Where programs keep their settings, ours and those of the tools we replace. */
export function configHome(): string | undefined {
  return readEnv("XDG_CONFIG_HOME") ?? (isWindows ? readEnv("APPDATA") : under(homeFolder(), ".config"));
}

export function configFolder(): string | undefined {
  return under(configHome(), "jevfetch");
}

/** Undefined without a home folder; nothing is cached then. */
export function cacheFolder(): string | undefined {
  const cacheHome = readEnv("XDG_CACHE_HOME") ?? (isWindows ? readEnv("LOCALAPPDATA") : under(homeFolder(), ".cache"));
  return readEnv("JEVFETCH_CACHE_DIR") ?? under(cacheHome, "jevfetch");
}

export function temporaryFolder(): string {
  return readEnv("TMPDIR") ?? readEnv("TEMP") ?? readEnv("TMP") ?? "/tmp";
}

/** Where binary downloads are saved. */
export function savedFilesFolder(): string {
  const user = userId();
  return readEnv("JEVFETCH_FILES_DIR") ?? join(temporaryFolder(), user === undefined ? "jevfetch" : `jevfetch-${user}`);
}

export function workingFolder(): string {
  return Deno.cwd();
}

/** Undefined on Windows, and where the program may not ask. */
export function userId(): number | undefined {
  if (Deno.permissions.querySync({ name: "sys", kind: "uid" }).state !== "granted") return undefined;
  return Deno.uid() ?? undefined;
}

function under(folder: string | undefined, name: string): string | undefined {
  return folder && join(folder, name);
}
