import { join, resolve } from "node:path";
import { configuredPath, gitConfig, userGitFile } from "./git_config.ts";
import { readSettings, watch } from "./read_settings.ts";
import { trackedPaths } from "./tracked_paths.ts";

/** What the walk needs to know of a git work tree. */
export interface Repository {
  ignoreCase: boolean;
  /** It has no files of its own: the folder only holds its linked work trees. */
  isBare: boolean;
  /** The user's excludes file and `info/exclude`, the weaker first. */
  excludeFiles: string[];
  /** Whether git tracks this file, or anything in this folder. The path starts at the top of the work tree. */
  tracks(path: string): boolean;
}

/** The repository whose work tree starts at `top`, if there is one: a clone, a linked work tree or a submodule. */
export function repositoryAt(top: string): Repository | undefined {
  const gitFolder = resolve(top, pointerAt(top) ?? ".git");
  if (readSettings(join(gitFolder, "HEAD")) === undefined) return undefined;
  const commonFolder = resolve(gitFolder, readSettings(join(gitFolder, "commondir"))?.trim() ?? ".");
  const config = gitConfig(gitFolder, commonFolder);
  const configured = config.get("core.excludesfile");
  const userExcludes = configured === undefined ? userGitFile("ignore") : configuredPath(configured, top);
  const isOn = (name: string): boolean => /^(?:true|yes|on|1)$/i.test(config.get(name) ?? "");
  watch(join(gitFolder, "index"));
  let isTracked: ((path: string) => boolean) | undefined;
  return {
    ignoreCase: isOn("core.ignorecase"),
    isBare: isOn("core.bare") && gitFolder === commonFolder,
    excludeFiles: [...userExcludes ? [userExcludes] : [], join(commonFolder, "info", "exclude")],
    tracks(path) {
      isTracked ??= trackedPaths(gitFolder, config.get("extensions.objectformat") === "sha256" ? 32 : 20);
      // Git on macOS keeps names composed, whatever the disk does.
      return isTracked(path) || path !== path.normalize() && isTracked(path.normalize());
    },
  };
}

/** Whether `git worktree add` made this folder, even if its repository has moved since. */
export function isLinkedWorkTree(folder: string): boolean {
  return /[\\/]worktrees[\\/][^\\/]+$/.test(pointerAt(folder) ?? "");
}

/** Where a `.git` file says that the git folder is. */
function pointerAt(top: string): string | undefined {
  return readSettings(join(top, ".git"))?.match(/^gitdir: *(.+)/)?.[1];
}
