import { noteUnread, type WalkReport } from "../policy.ts";
import type { Walk } from "../walk.ts";
import { CodeIndex } from "./code_index.ts";
import { currentRecords, type IndexOptions, placeFinder } from "./current_records.ts";
import { type CheckedSegment, DamagedSegment } from "./segment.ts";
import { openShelf } from "./shelf.ts";

/** Raised whenever a file's terms or the form of a segment change. */
const VERSION = 12;

/** The stored index lacks some files, and `storedOnly` forbids reading them. */
export class IndexBehind extends Error {}

/**
 * Brings the index of the walked files up to date, and calls `use` with it and with what reading the files left out.
 * If a segment turns out to be damaged, its files are indexed anew and `use` is called again.
 */
export async function withIndex<T>(
  walked: Walk,
  options: IndexOptions & { storedOnly?: boolean },
  use: (index: CodeIndex, unread: WalkReport) => T | Promise<T>,
): Promise<T> {
  const switches = [options.hidden, options.noIgnore, options.includeDependencies, options.includeSensitive];
  const shelf = await openShelf({
    group: JSON.stringify([VERSION, options.corpus?.name, walked.root, switches.map(Boolean)]),
    // One file is indexed at once, and would make its folder's index look out of date.
    enabled: walked.rootFile ? false : options.cache,
  });
  const damaged = new Set<string>();
  while (true) {
    try {
      const stored = shelf.openAll(damaged);
      const unread: WalkReport = { skipped: {}, problems: [] };
      let { checked, missing } = await currentRecords(stored, walked, options);
      if (missing.length > 0 || checked.some(({ isCurrent }) => !isCurrent.includes(1)) && !options.exclude?.length) {
        if (options.storedOnly) throw new IndexBehind();
        const { refresh } = await import("./refresh.ts");
        checked = await refresh({ root: walked.root, checked, missing }, shelf, unread, options);
      }
      complete(checked, walked, unread);
      return await use(new CodeIndex(checked), unread);
    } catch (error) {
      if (!(error instanceof DamagedSegment)) throw error;
      damaged.add(error.segmentName);
      shelf.remove(error.segmentName);
      shelf.place.isUnreliable = true;
    } finally {
      shelf.close();
    }
  }
}

/** Counts the files whose content is not searched, and adds what the walk says, which can change while a file does not. */
function complete(checked: CheckedSegment[], { files }: Walk, unread: WalkReport): void {
  const told = files.filter(({ secondary }) => secondary !== undefined), placeOf = placeFinder(told);
  for (const { segment, isCurrent } of checked) {
    segment.records.forEach((record, at) => {
      if (!isCurrent[at]) return;
      if (record.skip) noteUnread(unread, record.path, record.skip);
      const place = told.length > 0 ? placeOf(record.path) : -1;
      if (place >= 0) record.secondary = told[place].secondary || undefined;
    });
  }
}
