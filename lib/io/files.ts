import { dirname } from "node:path";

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

/** Writes a file whole or not at all. Folders made on the way are private, and so is the file unless `mode` says. */
export function writeAtomically(path: string, content: Uint8Array | string, mode = 0o600): void {
  Deno.mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const draft = `${path}.${crypto.randomUUID().slice(0, 8)}.tmp`;
  try {
    Deno.writeFileSync(draft, typeof content === "string" ? new TextEncoder().encode(content) : content, { mode });
    Deno.renameSync(draft, path);
  } catch (error) {
    remove(draft);
    throw error;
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
