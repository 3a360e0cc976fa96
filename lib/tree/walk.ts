import ignore from "ignore";
import { join, relative, sep } from "node:path";
import type { Progress } from "../io/progress.ts";
import { Failure, messageOf } from "../io/failure.ts";
import { type FileInfo, fileInfo, type FolderEntry, listFolder, realPath } from "../io/files.ts";
import { cacheFolder, configFolder, configHome } from "../io/folders.ts";
import { isSensitivePath } from "../io/sensitive.ts";
import {
  IGNORE_FILES,
  type IgnoreRules,
  isIgnored,
  isTracked,
  NO_RULES,
  rulesAbove,
  rulesInside,
  withOwnRules,
} from "./ignore_rules.ts";
import { pace } from "./pace.ts";
import {
  checkExcludePattern,
  DEPENDENCY_FOLDERS,
  MAX_FILE_BYTES,
  OUTPUT_FOLDERS,
  type SkipReason,
  type WalkPolicy,
  type WalkReport,
} from "./policy.ts";
import { repositoryAt } from "./repository.ts";

/** An eligible file. Its content has not been looked at. */
export interface WalkedFile {
  /** Relative to the root, with `/`. */
  path: string;
  size: number;
  /** When it was last written, in milliseconds. */
  changedAt: number;
  /** A hash that differs after any edit that the file system records. */
  stamp: number;
}

/** The eligible files under a root, sorted by path, and what was left out. */
export interface Walk extends WalkReport {
  /** Absolute, with links resolved. */
  root: string;
  files: WalkedFile[];
}

/** A policy, and ways to follow and to stop the work. */
export interface WalkOptions extends WalkPolicy {
  signal?: AbortSignal;
  progress?: Progress;
  /** True to get what was listed before an abort, in place of a rejection. */
  partial?: boolean;
}

/** Lists the files that a search of `namedRoot` covers, without reading them. The root itself is never skipped. */
export async function walk(namedRoot: string, options: WalkOptions = {}): Promise<Walk> {
  const { exclude = [], signal, progress } = options;
  exclude.forEach(checkExcludePattern);
  const root = resolveRoot(namedRoot);
  const result: Walk = { root, files: [], skipped: {}, problems: [] };
  const excluded = ignore({ ignoreCase: false, allowRelativePaths: true }).add(exclude);
  const ownFolders = protectedFolders();
  if (ownFolders.includes(root)) return { ...result, skipped: { protected: 1 } };
  const base = join(root, sep);
  const ownPaths = ownFolders.map((folder) => relative(root, folder).replaceAll(sep, "/"));
  const inherited = rulesAbove(root);
  // Whoever names an ignored folder, a build or an installed package wants all of it, its `dist` too.
  const wantsOutput = !inherited || isInstalledOrBuilt(root, inherited);

  function reasonToSkip(entry: FolderEntry, path: string, rules: IgnoreRules): SkipReason | undefined {
    const { name, isDirectory } = entry;
    if (name === ".git" || isDirectory && ownPaths.includes(path)) return "protected";
    if (!options.hidden && name.startsWith(".")) return "hidden";
    if (!options.includeSensitive && !isDirectory && isSensitivePath(base + path)) return "sensitive_name";
    if (entry.isSymlink) return "symlink";
    if (!isDirectory && !entry.isFile) return "special_file";
    if (isDirectory && !options.includeDependencies) {
      if (DEPENDENCY_FOLDERS.has(name)) return "dependency";
      if (OUTPUT_FOLDERS.has(name) && !wantsOutput && !isTracked(rules, name)) return "dependency";
    }
    if (!options.noIgnore && isIgnored(rules, name, isDirectory)) return "ignored";
    if (exclude.length > 0 && excluded.ignores(isDirectory ? `${path}/` : path)) return "exclude_pattern";
  }

  function addFile(path: string): void {
    const info = fileInfo(base + path, false);
    // A name that is not valid Unicode is listed with a replacement character, and cannot be opened by it.
    if (!info && path.includes("\ufffd")) result.problems.push({ path, kind: "unreadable" });
    if (!info?.isFile) return;
    if (info.size > MAX_FILE_BYTES) result.problems.push({ path, kind: "too_large" });
    else result.files.push(walkedFile(path, info));
  }

  const pause = pace(options.partial ? undefined : signal, () => progress?.(`Listing files: ${result.files.length}`));
  const pending = [{ prefix: "", rules: wantsOutput ? NO_RULES : inherited }];
  for (let next; (next = pending.pop());) {
    await pause();
    if (options.partial && signal?.aborted) break;
    const folder = base + next.prefix;
    let entries: FolderEntry[];
    try {
      entries = listFolder(folder);
    } catch (error) {
      if (!next.prefix) throw unreadableRoot(namedRoot, error);
      result.problems.push({ path: next.prefix, kind: "unreadable" });
      continue;
    }
    const hasGit = entries.some(({ name }) => name === ".git");
    // Packages and virtual environments bring ignore files that hide all that was asked for.
    const obeyed = wantsOutput && !hasGit && !next.rules.repository ? [] : IGNORE_FILES;
    const ignoreFiles = obeyed.filter((name) => entries.some((entry) => entry.name === name && entry.isFile));
    const rules = withOwnRules(next.rules, folder, hasGit, ignoreFiles);
    for (const entry of entries) {
      const path = next.prefix + entry.name;
      const reason = reasonToSkip(entry, path, rules);
      try {
        if (reason) result.skipped[reason] = (result.skipped[reason] ?? 0) + 1;
        else if (entry.isDirectory) pending.push({ prefix: `${path}/`, rules: rulesInside(rules, entry.name) });
        else addFile(path);
      } catch {
        result.problems.push({ path, kind: "unreadable" });
      }
    }
  }
  result.files.sort((a, b) => a.path < b.path ? -1 : 1);
  return result;
}

/** Whether the root lies in a dependency folder, or in output. The folders above a repository's top do not count. */
function isInstalledOrBuilt(root: string, { repository, prefix }: IgnoreRules): boolean {
  if (repositoryAt(root)) return false;
  const names = repository ? prefix.split("/") : root.split(sep);
  if (names.some((name) => DEPENDENCY_FOLDERS.has(name))) return true;
  return repository !== undefined && names.some((name) => OUTPUT_FOLDERS.has(name)) &&
    !repository.tracks(prefix.slice(0, -1));
}

function walkedFile(path: string, { size, mtime, ctime, birthtime, ino }: FileInfo): WalkedFile {
  const modified = mtime?.getTime() ?? 0;
  // The time of the last change of status shows an edit whose modification time was put back.
  const changed = (ctime ?? birthtime)?.getTime() ?? 0;
  return {
    path,
    size,
    changedAt: Math.max(modified, changed),
    stamp: mix(mix(mix(mix(0, size), modified), changed), ino ?? 0),
  };
}

function mix(hash: number, value: number): number {
  hash = Math.imul(hash ^ value, 0x9e3779b1);
  return hash ^ hash >>> 15;
}

function resolveRoot(root: string): string {
  let info: FileInfo | undefined;
  try {
    info = fileInfo(root);
    if (info?.isDirectory) return realPath(root);
  } catch (error) {
    throw unreadableRoot(root, error);
  }
  throw new Failure("BadRoot", `The root ${JSON.stringify(root)} ${info ? "is not a folder" : "does not exist"}.`);
}

function unreadableRoot(root: string, cause: unknown): Failure {
  return new Failure("BadRoot", `The root ${JSON.stringify(root)} cannot be read: ${messageOf(cause)}.`, { cause });
}

/** Our cache, and the folders where we and jevgrep keep keys. */
function protectedFolders(): string[] {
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
