import { openCache } from "../io/cache.ts";
import { readEnv } from "../io/env.ts";
import { startThread } from "../io/thread.ts";
import { VERSION } from "../io/version.ts";
import type { CheckRequest } from "./changes_worker.ts";
import type { CodeIndex } from "./index/code_index.ts";
import type { IndexOptions } from "./index/current_records.ts";
import { IndexBehind, withIndex } from "./index/with_index.ts";
import {
  changedFolders,
  foldersWithNewRules,
  type KeptListing,
  listingOf,
  packListing,
  rowsIn,
} from "./kept_listing.ts";
import { type Listing, type Walk, walkOf } from "./listing.ts";
import { protectedFolders, resolveRoot } from "./root.ts";
import { seesTimesOfChange } from "./stamp.ts";
import { unpackTable } from "./table.ts";

/** Raised whenever the walk's rules or the stored form change. */
const LISTINGS = { version: 2, maxBytes: 128 * 2 ** 20 };
/** Counts of files and folders: fewer are listed afresh in no time, and checked before a second thread has started. */
const LEAST_KEPT = 300, LEAST_SHARED = 15_000;
/** They say where git's settings are. */
const VARIABLES = ["HOME", "XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM"];

/**
 * Calls `use` with the index of a root as it is now, and with its files and all that was left out, by name or by content.
 *
 * Looking for changes is most of the work on a large tree, so `use` may first be called with the tree as it was, while
 * a second thread looks. If anything has changed, that outcome is dropped and `use` is called again. So it must not
 * print or send anything.
 */
export async function withTree<T>(
  namedRoot: string,
  options: IndexOptions,
  use: (index: CodeIndex, walked: Walk) => T | Promise<T>,
): Promise<T> {
  const useListing = (listing: Listing, storedOnly = false): Promise<T> => {
    const walked = walkOf(listing);
    return withIndex(
      walked,
      { ...options, storedOnly },
      (index, { skipped, problems }) =>
        use(index, {
          ...walked,
          skipped: { ...walked.skipped, ...skipped },
          problems: walked.problems.concat(problems),
        }),
    );
  };
  options.signal?.throwIfAborted();
  const { folder, file } = resolveRoot(namedRoot),
    { hidden, noIgnore, includeDependencies, includeSensitive } = options;
  const switches = [hidden, noIgnore, includeDependencies, includeSensitive].map(Boolean);
  const key = JSON.stringify([
    VERSION,
    folder,
    switches,
    options.exclude ?? [],
    protectedFolders().filter((own) => own.startsWith(folder)),
    VARIABLES.map(readEnv),
  ]);
  const isKept = !file && options.cache !== false, cache = openCache("listings", { ...LISTINGS, enabled: isKept });
  const bytes = await cache.read(key);

  let earlier: { listing: Listing; changed: string[] } | undefined;
  if (bytes?.length) {
    const nextRow = new Int32Array(new SharedArrayBuffer(4));
    const request: CheckRequest = { root: folder, bytes, nextRow, seesTimes: seesTimesOfChange(folder) };
    const thread = rowsIn(bytes) >= LEAST_SHARED
      ? startThread<string[]>(new URL("./changes_worker.ts", import.meta.url), request)
      : undefined;
    const kept: KeptListing = unpackTable(bytes), listing = listingOf(kept), newRules = foldersWithNewRules(kept);
    let early = thread && newRules.length === 0 ? useListing(listing, true) : undefined;
    await early?.catch((error) => error instanceof IndexBehind && (early = undefined));
    const own = changedFolders(bytes, nextRow), others = thread ? await thread.reply ?? changedFolders(bytes) : [];
    earlier = { listing, changed: [...newRules, ...own, ...others] };
    if (earlier.changed.length === 0) return early ?? useListing(listing);
  }

  const listing = await (await import("./walk.ts")).list(namedRoot, options, earlier);
  if (isKept && (earlier || listing.files.length + listing.folders.length >= LEAST_KEPT)) {
    await cache.write(key, listing.hasStaleFolderTimes ? new Uint8Array() : packListing(listing));
  }
  return useListing(listing);
}
