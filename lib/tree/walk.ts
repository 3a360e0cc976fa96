import { join, resolve, sep } from "node:path";
import { type FileInfo, fileInfo, type FolderEntry, listFolder } from "../io/files.ts";
import type { Progress } from "../io/progress.ts";
import { isSensitivePath } from "../io/sensitive.ts";
import { beforeReadingFiles } from "../io/thread.ts";
import { type Folder, folderRules, secondaryIn, subfolderOf } from "./folder_rules.ts";
import { type ListedFolder, type Listing, unchangedPart, type Walk, type WalkedFile, walkOf } from "./listing.ts";
import { pace } from "./pace.ts";
import { checkExcludePattern, MAX_FILE_BYTES, type SkipReason, type WalkPolicy } from "./policy.ts";
import { watchingSettings } from "./read_settings.ts";
import { protectedFolders, resolveRoot, unreadableRoot } from "./root.ts";
import { SECONDARIES } from "./secondary.ts";
import { changedAt, lastingStampOf, mix, stampOf, TICK_MS } from "./stamp.ts";

export type { Walk, WalkedFile };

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

/**
 * Lists the files that a search of `namedRoot` covers, without reading them. The root itself is never skipped, unless it
 * holds secrets.
 */
export async function walk(namedRoot: string, options: WalkOptions = {}): Promise<Walk> {
  return walkOf(await list(namedRoot, options));
}

/** As `walk`. Of an `earlier` listing it takes over each folder in and under which nothing has `changed`. */
export async function list(
  namedRoot: string,
  options: WalkOptions,
  earlier?: { listing: Listing; changed: string[] },
): Promise<Listing> {
  const { maxFileBytes = MAX_FILE_BYTES, only, signal, progress } = options;
  beforeReadingFiles();
  options.exclude?.forEach(checkExcludePattern);
  const { folder: root, file: rootFile } = resolveRoot(namedRoot), base = join(root, sep);
  const listing: Listing = { root, rootFile, files: [], folders: [] };
  const { files, folders } = listing;

  function addFile(
    listed: ListedFolder,
    path: string,
    secondary?: WalkedFile["secondary"],
    folderTime = Infinity,
  ): void {
    const info = fileInfo(base + path, false);
    // A name that is not valid Unicode is listed with a replacement character, and cannot be opened by it.
    if (!info && path.includes("\ufffd")) (listed.problems ??= []).push({ path, kind: "unreadable" });
    if (!info?.isFile) return;
    if ((info.birthtime?.getTime() ?? 0) > folderTime + TICK_MS) listing.hasStaleFolderTimes = true;
    if (info.size <= maxFileBytes) {
      return void files.push({ path, size: info.size, changedAt: changedAt(info), stamp: stampOf(info), secondary });
    }
    (listed.problems ??= []).push({ path, kind: "too_large" });
    (listed.watched ??= []).push([base + path, lastingStampOf(info)]);
  }

  const ownFolders = protectedFolders();
  if (rootFile || ownFolders.includes(root)) {
    const listed: ListedFolder = { prefix: "", stamp: 0, signature: 0 };
    const isWithheld = !options.includeSensitive && [base + rootFile, resolve(namedRoot)].some(isSensitivePath);
    if (ownFolders.includes(root)) skip(listed, "protected");
    else if (isWithheld) skip(listed, "sensitive_name");
    else addFile(listed, rootFile!);
    return { ...listing, folders: [listed] };
  }

  const above: ListedFolder["watched"] = [];
  const rules = watchingSettings(above, () => folderRules(root, ownFolders, options));
  const unchanged = earlier && unchangedPart(earlier.listing, earlier.changed);
  const pending = [{ folder: rules.top, inherited: 0 }];

  function addFolder(found: Folder, listed: ListedFolder): void {
    const { prefix } = found, info = fileInfo(base + prefix, false), time = info && timeOfFolder(info);
    const entries: FolderEntry[] = listFolder(base + prefix), watched = prefix ? [] : above!;
    listed.stamp = lastingStampOf(info);
    const folder = watchingSettings(watched, () => rules.entered(found, entries));
    if (watched.length > 0) listed.watched = watched;
    if (!folder) return skip(listed, "worktree");
    listed.signature = watched.reduce(
      (hash, [, stamp]) => mix(hash, stamp),
      mix(listed.signature, SECONDARIES.indexOf(folder.secondary)),
    );
    for (const entry of entries) {
      const { name, isDirectory } = entry;
      if (only && !isDirectory && !only(name)) continue;
      const reason = rules.reasonToSkip(folder, entry);
      try {
        if (reason) skip(listed, reason);
        else if (!isDirectory) addFile(listed, prefix + name, secondaryIn(folder, name), time);
        else if (!unchanged?.take(prefix, name, listed.signature)) {
          pending.push({ folder: subfolderOf(folder, name), inherited: listed.signature });
        }
      } catch {
        fail(listed, prefix + name);
      }
    }
  }

  const pause = pace(options.partial ? undefined : signal, () => progress?.(`Listing files: ${files.length}`));
  for (let next; (next = pending.pop());) {
    await pause();
    if (options.partial && signal?.aborted) break;
    const listed: ListedFolder = { prefix: next.folder.prefix, stamp: 0, signature: next.inherited };
    folders.push(listed);
    try {
      addFolder(next.folder, listed);
    } catch (error) {
      if (!listed.prefix) throw unreadableRoot(namedRoot, error);
      fail(listed, listed.prefix);
    }
  }
  listing.files = (unchanged?.taken().files ?? []).concat(files).sort((a, b) => a.path < b.path ? -1 : 1);
  listing.folders = (unchanged?.taken().folders ?? []).concat(folders).sort((a, b) => a.prefix < b.prefix ? -1 : 1);
  return listing;
}

/** When it last changed. Undefined if an archiver has put the time back, which says nothing of the file system. */
function timeOfFolder(info: FileInfo): number | undefined {
  return !info.ctime && info.mtime! < info.birthtime! ? undefined : changedAt(info);
}

function skip(listed: ListedFolder, reason: SkipReason): void {
  const skipped = listed.skipped ??= {};
  skipped[reason] = (skipped[reason] ?? 0) + 1;
}

/** The failure may pass without a trace, so the folder gets a stamp that it will not have. */
function fail(listed: ListedFolder, path: string): void {
  (listed.problems ??= []).push({ path, kind: "unreadable" });
  listed.stamp = -1;
}
