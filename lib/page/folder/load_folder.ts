import { Failure } from "../../io/failure.ts";
import type { LoadedPage } from "../../select/loaded_page.ts";
import { counted } from "../../text/counted.ts";
import type { FileRecord } from "../../tree/index/segment.ts";
import { pace } from "../../tree/pace.ts";
import { loadLocal } from "../load_local.ts";
import { REPEATS_OTHERS } from "./documents.ts";
import { fewOf, type FolderOptions, type OpenFolder, withFolder } from "./open_folder.ts";
import type { Ask } from "../../select/choice.ts";
import { mayHold } from "./may_hold.ts";
import { shortlist } from "./shortlist.ts";

/** Which documents to load: the best for some questions, all that may hold a text, or all. */
export type Want = { asks: Ask[] } | { find: string } | { all: true };

/** Some documents of a folder. */
export interface LoadedFolder {
  /** For questions the best come first; else they are in the order of their paths. `name` can be given as a source, and `prior` is a logit for all the passages of a page. */
  pages: (LoadedPage & { name: string; prior: number })[];
  /** How many documents the folder has. */
  total: number;
  notes: string[];
}

/** Bounds the memory of one call: about 25 MB of text. */
const MOST_LOADED_TERMS = 3_000_000;
const UNMATCHED_DOCUMENTS = 3;

/** Parses the wanted documents of a folder, which an index of their words picks out. */
export async function loadFolder(folder: string, want: Want, options: FolderOptions): Promise<LoadedFolder> {
  const { wanted, total, nameOf, notes } = await withFolder(folder, options, (open) => ({
    ...open,
    wanted: wantedOf(open, want),
    total: readable(open.index.files).length,
  }));
  const pages: LoadedFolder["pages"] = [], failures: string[] = [];
  const pause = pace(
    options.signal,
    () => options.progress?.(`Reading: ${pages.length} of ${wanted.length} documents`),
  );
  let terms = 0;
  for (const [at, { path, termCount, prior = 0 }] of wanted.entries()) {
    const name = nameOf(path);
    if (terms > MOST_LOADED_TERMS) {
      notes.push(
        `${counted(wanted.length - at, "more document")}, from ${name} on, went unread; name a smaller folder`,
      );
      break;
    }
    terms += termCount;
    await pause();
    try {
      pages.push({
        ...await loadLocal(name, { ...options, baseUrl: undefined }),
        name,
        prior,
      });
    } catch (error) {
      options.signal?.throwIfAborted();
      if (!(error instanceof Failure)) throw error;
      failures.push(`${name} was not read: ${error.message}`);
    }
  }
  options.progress?.("");
  return { pages, total, notes: [...notes, ...fewOf(failures)] };
}

/** The documents of a folder with their titles, in the order of their paths. Data has an empty title. */
export function listFolder(
  folder: string,
  options: FolderOptions,
): Promise<{ documents: { name: string; title: string }[]; notes: string[] }> {
  return withFolder(folder, options, ({ index, nameOf, notes }) => ({
    documents: inOrder(readable(index.files)).map(({ path, title = "" }) => ({ name: nameOf(path), title })),
    notes,
  }));
}

function wantedOf({ index }: OpenFolder, want: Want): (FileRecord & { prior?: number })[] {
  if ("all" in want) return inOrder(readable(index.files));
  if ("find" in want) return inOrder(readable(mayHold(index, want.find).map((file) => index.files[file])));
  const best = shortlist(index, want.asks).map(({ file, prior }) => ({ ...index.files[file], prior }));
  // With no word in common, the ranker or Jev may still find an answer in the documents at the top.
  return best.length > 0 ? best : inOrder(readable(index.files)).slice(0, UNMATCHED_DOCUMENTS);
}

function readable(files: FileRecord[]): FileRecord[] {
  return files.filter(({ failure }) => !failure);
}

/** A folder's own files come before those of its subfolders, its README or front page first. Indexes come last. */
function inOrder(files: FileRecord[]): FileRecord[] {
  const keyOf = (path: string): string =>
    path.replace(/[^/]*$/, (name) => `${/^(?:readme|index)\.[^.]+$/i.test(name) ? "\0" : "\x01"}${name}`);
  return files.map((file) => ({ file, key: Number(REPEATS_OTHERS.test(file.path)) + keyOf(file.path) })).sort((a, b) =>
    a.key < b.key ? -1 : 1
  ).map(({ file }) => file);
}
