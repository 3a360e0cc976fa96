import ignore from "ignore";
import { join, relative, resolve, sep } from "node:path";
import type { Progress } from "../io/progress.ts";
import { type FileInfo, fileInfo, type FolderEntry, listFolder } from "../io/files.ts";
import { isSensitivePath } from "../io/sensitive.ts";
import { type Attribute, attributeOf, ATTRIBUTES_FILE, attributesAbove, withOwnAttributes } from "./git_attributes.ts";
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
import { isLinkedWorkTree } from "./repository.ts";
import { isInstalledOrBuilt, protectedFolders, resolveRoot, unreadableRoot } from "./root.ts";
import type { Secondary } from "./secondary.ts";
import { isVendored } from "./vendored.ts";

/** An eligible file. Its content has not been looked at. */
export interface WalkedFile {
  /** Relative to the root, with `/`. */
  path: string;
  size: number;
  /** When it was last written, in milliseconds. */
  changedAt: number;
  /** A hash that differs after any edit that the file system records. */
  stamp: number;
  /** What its folders or `.gitattributes` say; false if those say that it is the project's own, whatever it holds. */
  secondary?: Secondary | false;
}

/** The eligible files under a root, sorted by path, and what was left out. */
export interface Walk extends WalkReport {
  /** A folder: absolute, with links resolved. */
  root: string;
  /** The name of the one file that was walked, if the root that was named is a file. */
  rootFile?: string;
  files: WalkedFile[];
}

/** A policy, and ways to follow and to stop the work. */
export interface WalkOptions extends WalkPolicy {
  signal?: AbortSignal;
  progress?: Progress;
  /** True to get what was listed before an abort, in place of a rejection. */
  partial?: boolean;
  /** Files whose names fail this are passed over, and not counted. */
  only?(name: string): boolean;
  /** Larger files are problems; 16 MiB unless given. */
  maxFileBytes?: number;
}

/** A folder, and what it inherits from those above it. */
interface Folder {
  /** From the root, ending in `/` unless it is empty. */
  prefix: string;
  rules: IgnoreRules;
  attributes: Attribute[];
  /** It is, or lies in, a folder whose name starts with a dot. */
  isHidden?: boolean;
  secondary?: Secondary;
}

/**
 * Lists the files that a search of `namedRoot` covers, without reading them. The root itself is never skipped, unless it
 * holds secrets.
 */
export async function walk(namedRoot: string, options: WalkOptions = {}): Promise<Walk> {
  const { exclude = [], maxFileBytes = MAX_FILE_BYTES, only, signal, progress } = options;
  exclude.forEach(checkExcludePattern);
  const { folder: root, file: rootFile } = resolveRoot(namedRoot);
  const result: Walk = { root, rootFile, files: [], skipped: {}, problems: [] };
  const base = join(root, sep);
  const ownFolders = protectedFolders();
  if (ownFolders.includes(root)) return { ...result, skipped: { protected: 1 } };
  if (rootFile) {
    const isWithheld = !options.includeSensitive && [base + rootFile, resolve(namedRoot)].some(isSensitivePath);
    if (isWithheld) result.skipped.sensitive_name = 1;
    else addFile(rootFile);
    return result;
  }
  const excluded = ignore({ ignoreCase: false, allowRelativePaths: true }).add(exclude);
  const ownPaths = ownFolders.map((folder) => relative(root, folder).replaceAll(sep, "/"));
  const inherited = rulesAbove(root);
  // Whoever names an ignored folder, a build or an installed package wants all of it, its `dist` too.
  const wantsOutput = !inherited || isInstalledOrBuilt(root, inherited);

  function reasonToSkip(entry: FolderEntry, path: string, { rules, isHidden }: Folder): SkipReason | undefined {
    const { name, isDirectory } = entry;
    if (name === ".git" || isDirectory && ownPaths.includes(path)) return "protected";
    if (!options.hidden && (isHidden || isHiddenName(name)) && !isTracked(rules, name)) return "hidden";
    if (!options.includeSensitive && !isDirectory && isSensitivePath(base + path)) return "sensitive_name";
    if (entry.isSymlink) return "symlink";
    if (!isDirectory && !entry.isFile) return "special_file";
    if (isDirectory && !options.includeDependencies) {
      const isDependency = DEPENDENCY_FOLDERS.has(name) || OUTPUT_FOLDERS.has(name) && !wantsOutput;
      if (isDependency && !isTracked(rules, name)) return "dependency";
    }
    if (!options.noIgnore && isIgnored(rules, name, isDirectory)) return "ignored";
    if (exclude.length > 0 && excluded.ignores(isDirectory ? `${path}/` : path)) return "exclude_pattern";
  }

  function addFile(path: string, secondary?: Secondary | false): void {
    const info = fileInfo(base + path, false);
    // A name that is not valid Unicode is listed with a replacement character, and cannot be opened by it.
    if (!info && path.includes("\ufffd")) result.problems.push({ path, kind: "unreadable" });
    if (!info?.isFile) return;
    if (info.size > maxFileBytes) result.problems.push({ path, kind: "too_large" });
    else result.files.push(walkedFile(path, info, secondary));
  }

  /** Adds what a folder's own entries bring. Undefined if it is another work tree, which would repeat every file. */
  function entered(folder: Folder, entries: FolderEntry[]): Folder | undefined {
    const { prefix, rules: { repository } } = folder, path = base + prefix;
    const hasFile = (name: string): boolean => entries.some((entry) => entry.name === name && entry.isFile);
    const hasGit = entries.some(({ name }) => name === ".git");
    if (hasGit && prefix && repository && !repository.isBare && isLinkedWorkTree(path)) return undefined;
    // Packages and virtual environments bring ignore files that hide all that was asked for.
    const obeyed = wantsOutput && !hasGit && !repository ? [] : IGNORE_FILES;
    const rules = withOwnRules(folder.rules, path, hasGit, obeyed.filter(hasFile));
    let attributes = rules.repository === repository ? folder.attributes : [];
    if (hasFile(ATTRIBUTES_FILE)) attributes = withOwnAttributes(attributes, path, rules.prefix);
    const isBuilt = !wantsOutput && /(?:^|\/)dist\/$/.test(prefix);
    const secondary = folder.secondary ??
      (isVendored(prefix, entries) ? "vendored" : isBuilt ? "generated" : undefined);
    return { ...folder, rules, attributes, secondary };
  }

  const skip = (reason: SkipReason): void => void (result.skipped[reason] = (result.skipped[reason] ?? 0) + 1);
  const pause = pace(options.partial ? undefined : signal, () => progress?.(`Listing files: ${result.files.length}`));
  const topRules = wantsOutput ? NO_RULES : inherited;
  const pending: Folder[] = [{ prefix: "", rules: topRules, attributes: attributesAbove(root, topRules.prefix) }];
  for (let next; (next = pending.pop());) {
    await pause();
    if (options.partial && signal?.aborted) break;
    let entries: FolderEntry[];
    try {
      entries = listFolder(base + next.prefix);
    } catch (error) {
      if (!next.prefix) throw unreadableRoot(namedRoot, error);
      result.problems.push({ path: next.prefix, kind: "unreadable" });
      continue;
    }
    const folder = entered(next, entries);
    if (!folder) {
      skip("worktree");
      continue;
    }
    for (const entry of entries) {
      const { name } = entry, path = folder.prefix + name;
      if (only && !entry.isDirectory && !only(name)) continue;
      const reason = reasonToSkip(entry, path, folder);
      try {
        if (reason) skip(reason);
        else if (entry.isDirectory) {
          const isHidden = folder.isHidden || isHiddenName(name);
          pending.push({ ...folder, prefix: `${path}/`, rules: rulesInside(folder.rules, name), isHidden });
        } else addFile(path, attributeOf(folder.attributes, folder.rules.prefix, name) ?? folder.secondary);
      } catch {
        result.problems.push({ path, kind: "unreadable" });
      }
    }
  }
  result.files.sort((a, b) => a.path < b.path ? -1 : 1);
  return result;
}

/** `.github` holds a project's own files, so a new workflow is found before git tracks it. */
function isHiddenName(name: string): boolean {
  return name.startsWith(".") && name !== ".github";
}

function walkedFile(
  path: string,
  { size, mtime, ctime, birthtime, ino }: FileInfo,
  secondary?: Secondary | false,
): WalkedFile {
  const modified = mtime?.getTime() ?? 0;
  // The time of the last change of status shows an edit whose modification time was put back.
  const changed = (ctime ?? birthtime)?.getTime() ?? 0;
  return {
    path,
    size,
    changedAt: Math.max(modified, changed),
    stamp: mix(mix(mix(mix(0, size), modified), changed), ino ?? 0),
    secondary,
  };
}

function mix(hash: number, value: number): number {
  hash = Math.imul(hash ^ value, 0x9e3779b1);
  return hash ^ hash >>> 15;
}
