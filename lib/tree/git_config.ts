import ignore from "ignore";
import { dirname, join, resolve, sep } from "node:path";
import { readEnv } from "../io/env.ts";
import { configHome, homeFolder } from "../io/folders.ts";
import { readSettings } from "./read_settings.ts";

const MAX_INCLUDES = 32;
const SECTION = /^\s*\[\s*([\w.-]+)(?:\s+"((?:[^"\\]|\\.)*)")?\s*\]/;
const SETTING = /^\s*([a-z][\w-]*)\s*(?:=((?:"(?:[^"\\]|\\.)*"|\\.|[^"\\#;])*))?/i;

/**
 * The settings that git would use in a repository, by lower-case `section.name`. They are read here because starting
 * git would run the programs that a repository's configuration names.
 */
export function gitConfig(gitFolder: string, commonFolder: string): Map<string, string> {
  const settings = new Map<string, string>();
  let includes = 0;

  function read(path: string): void {
    let section = "", condition: string | undefined;
    for (const line of readSettings(path)?.replace(/\\\r?\n/g, "").split(/\r?\n/) ?? []) {
      const header = SECTION.exec(line);
      if (header) [section, condition] = [header[1].toLowerCase(), header[2]];
      const setting = SETTING.exec(line.slice(header?.[0].length));
      if (!setting) continue;
      const key = `${section}.${setting[1].toLowerCase()}`;
      const value = setting[2]?.trim().replace(/\\(.)|"/g, "$1") ?? "true";
      if (key === "include.path" || key === "includeif.path" && holds(condition ?? "", gitFolder, path)) {
        if (includes++ < MAX_INCLUDES) read(configuredPath(value, dirname(path)));
      } else if (condition === undefined) settings.set(key, value);
    }
  }

  const global = readEnv("GIT_CONFIG_GLOBAL");
  [
    readEnv("GIT_CONFIG_NOSYSTEM") ? undefined : readEnv("GIT_CONFIG_SYSTEM") ?? "/etc/gitconfig",
    ...global ? [global] : [userGitFile("config"), homeFolder() && join(homeFolder()!, ".gitconfig")],
    join(commonFolder, "config"),
    join(gitFolder, "config.worktree"),
  ].forEach((path) => path && read(path));
  return settings;
}

/** A file in the user's `git` folder, which is under `~/.config` on Windows too. */
export function userGitFile(name: string): string | undefined {
  const home = homeFolder();
  const folder = readEnv("XDG_CONFIG_HOME") ?? (home ? join(home, ".config") : configHome());
  return folder && join(folder, "git", name);
}

/** A path as settings write it: `~/` is the home folder, and a relative one starts at `from`. */
export function configuredPath(value: string, from: string): string {
  return resolve(from, value.replace(/^~(?=\/)/, () => homeFolder() ?? "~"));
}

/** Whether an `includeIf "gitdir:..."` condition holds. Conditions on branches and remotes never do. */
function holds(condition: string, gitFolder: string, configPath: string): boolean {
  const [, anyCase, written] = /^gitdir(\/i)?:(.+)/.exec(condition) ?? [];
  if (!written) return false;
  const rooted = (path: string): string => path.split(sep).join("/").replace(/^\/?/, "/");
  const pattern = /^(?:[~.]?|\w:)\//.test(written)
    ? rooted(configuredPath(written, dirname(configPath)))
    : `**/${written}`;
  return ignore({ ignoreCase: Boolean(anyCase) }).add([pattern]).ignores(`${rooted(gitFolder).slice(1)}/`);
}
