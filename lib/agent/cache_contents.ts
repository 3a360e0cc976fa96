import { join } from "node:path";
import { DRAFTS } from "../io/cache.ts";
import { fileInfo, listFolder } from "../io/files.ts";
import { cacheFolder, savedFilesFolder } from "../io/folders.ts";
import { savedFiles } from "../io/saved_files.ts";

/** The folders that `cache clear` empties. The cache folder may be shared, so nothing else in it is ours to remove. */
export const CLEARED: Record<string, string> = {
  pages: "fetched pages",
  documents: "pages, parsed",
  vectors: "passages, encoded",
  answers: "Jev's answers",
  index: "indexes of source code",
  "index-confirmed": "when indexed files were last checked",
  listings: "lists of the files in folders",
  cooldowns: "search providers that are resting",
};
/** What earlier releases kept. */
const RETIRED = { parses: "no longer used", python: "no longer used" };
/** Slow to get again, and never stale. */
const KEPT: Record<string, string> = { model: "the encoder's model", native: "native libraries" };
/** An entry, or its draft. Another program may use a folder of the same name. */
const ENTRY_NAME = /^([\da-f]{64}|[\da-f]{24}-[\da-f]{24})(\.[\da-f]{8}\.tmp)?$/;

export interface CachePart {
  name: string;
  about: string;
  isKept: boolean;
  files: string[];
  bytes: number;
}

/** Our own files in the cache folder, and the saved downloads. */
export function cacheContents(): CachePart[] {
  const home = cacheFolder();
  const inCache = (folders: Record<string, string>, isKept: boolean): CachePart[] =>
    Object.entries(home ? folders : {}).map(([name, about]) =>
      partOf(name, about, filesIn(join(home!, name), isKept), isKept)
    );
  const saved = partOf("saved", `downloads, in ${savedFilesFolder()}`, savedFiles(), false);
  const retired = inCache(RETIRED, false).filter(({ bytes }) => bytes > 0);
  return [
    ...retired,
    ...inCache({ ...CLEARED, [DRAFTS]: "entries being written" }, false),
    saved,
    ...inCache(KEPT, true),
  ];
}

function partOf(name: string, about: string, files: string[], isKept: boolean): CachePart {
  return { name, about, isKept, files, bytes: files.reduce((sum, file) => sum + (fileInfo(file)?.size ?? 0), 0) };
}

function filesIn(folder: string, wholeTree: boolean): string[] {
  if (!fileInfo(folder)?.isDirectory) return [];
  return listFolder(folder).flatMap(({ name, isFile, isDirectory }) => {
    if (isDirectory && wholeTree) return filesIn(join(folder, name), true);
    return isFile && (wholeTree || ENTRY_NAME.test(name)) ? [join(folder, name)] : [];
  });
}
