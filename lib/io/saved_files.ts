import { join } from "node:path";
import { Failure } from "./failure.ts";
import { fileInfo, writeAtomically } from "./files.ts";
import { savedFilesFolder, userId } from "./folders.ts";

/** Writes a download to the saved-files folder and returns its path. */
export function saveFile(name: string, bytes: Uint8Array): string {
  const folder = savedFilesFolder();
  // In the shared temporary folder, another user could have made ours first.
  const [owner, user] = [fileInfo(folder, false)?.uid ?? undefined, userId()];
  if (owner !== undefined && user !== undefined && owner !== user && owner !== 0) {
    throw new Failure("RefusedFile", `${folder} belongs to another user`);
  }
  writeAtomically(join(folder, name), bytes);
  return join(folder, name);
}
