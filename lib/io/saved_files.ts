import { join } from "node:path";
import { evict } from "./cache.ts";
import { Failure } from "./failure.ts";
import { fileInfo, listFolder, writeAtomically } from "./files.ts";
import { savedFilesFolder, userId } from "./folders.ts";

const MAX_BYTES = 256 * 1024 * 1024;
/** A saved file, or its draft. The user may have chosen a folder that holds other files too. */
const SAVED_NAME = /^[\da-f]{16}\.[\w+-]+(\.[\da-f]{8}\.tmp)?$/;

/** Writes a download to the saved-files folder and returns its path. The oldest ones make room for it. */
export function saveFile(name: string, bytes: Uint8Array): string {
  const folder = savedFilesFolder();
  if (isForeign(folder)) throw new Failure("RefusedFile", `${folder} belongs to another user`);
  if (fileInfo(folder)) evict(folder, MAX_BYTES - bytes.length, SAVED_NAME);
  writeAtomically(join(folder, name), bytes);
  return join(folder, name);
}

/** The paths of the downloads that were saved. */
export function savedFiles(): string[] {
  const folder = savedFilesFolder();
  if (!fileInfo(folder)?.isDirectory || isForeign(folder)) return [];
  return listFolder(folder).filter(({ name, isFile }) => isFile && SAVED_NAME.test(name))
    .map(({ name }) => join(folder, name));
}

/** In the shared temporary folder, another user could have made ours first. */
function isForeign(folder: string): boolean {
  const [owner, user] = [fileInfo(folder, false)?.uid ?? undefined, userId()];
  return owner !== undefined && user !== undefined && owner !== user && owner !== 0;
}
