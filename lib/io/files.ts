import { basename, dirname, join } from "node:path";

/** What `fileInfo` returns. */
export type FileInfo = Deno.FileInfo;
/** What `listFolder` returns. */
export type FolderEntry = Deno.DirEntry;

// Calls are synchronous: Deno's asynchronous ones cost several times as much each, and a search makes thousands.

export function readBytes(path: string): Uint8Array {
  return Deno.readFileSync(path);
}

/** Undefined when there is no such file; any other failure is thrown. */
export function readIfPresent(path: string): Uint8Array | undefined {
  return unlessMissing(() => Deno.readFileSync(path));
}

/** Undefined when there is no such entry. A symbolic link is followed unless `followLinks` is false. */
export function fileInfo(path: string, followLinks = true): FileInfo | undefined {
  return unlessMissing(() => followLinks ? Deno.statSync(path) : Deno.lstatSync(path));
}

export function listFolder(path: string): FolderEntry[] {
  return [...Deno.readDirSync(path)];
}

export function realPath(path: string): string {
  return Deno.realPathSync(path);
}

/** The end of the name of a file that is still being written. */
export const DRAFT_ENDING = /\.[\da-f]{8}\.tmp$/;

/**
 * Writes a file whole or not at all. Folders made on the way are private, and so is the file unless `mode` says. The
 * draft lies beside it, and so may those of killed runs, which are removed.
 */
export function writeAtomically(path: string, content: Uint8Array | string, mode = 0o600): void {
  writeByDraft(path, content, dirname(path), mode);
  try {
    const drafts = listFolder(dirname(path)).filter(({ name }) => DRAFT_ENDING.test(name));
    for (const { name } of drafts) {
      if (name.replace(DRAFT_ENDING, "") === basename(path)) remove(join(dirname(path), name));
    }
  } catch {
    // The file itself is written.
  }
}

/** As `writeAtomically`, with the draft in a folder that the caller keeps tidy. */
export function writeByDraft(path: string, content: Uint8Array | string, draftFolder: string, mode = 0o600): void {
  for (const folder of new Set([dirname(path), draftFolder])) Deno.mkdirSync(folder, { recursive: true, mode: 0o700 });
  const draft = join(draftFolder, `${basename(path)}.${crypto.randomUUID().slice(0, 8)}.tmp`);
  try {
    Deno.writeFileSync(draft, typeof content === "string" ? new TextEncoder().encode(content) : content, { mode });
    Deno.renameSync(draft, path);
  } catch (error) {
    remove(draft);
    // Another run wrote the same file at the same time, and took this draft for a killed run's.
    if (!(error instanceof Deno.errors.NotFound && fileInfo(path))) throw error;
  }
}

/** Removes a file or a whole folder, if it is there. */
export function remove(path: string): void {
  unlessMissing(() => Deno.removeSync(path, { recursive: true }));
}

function unlessMissing<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch (error) {
    if (error instanceof Deno.errors.NotFound || (error as { code?: string }).code === "ENOTDIR") return undefined;
    throw error;
  }
}
