import { openCache } from "../../io/cache.ts";
import { firstFrom } from "../listing.ts";
import { pace } from "../pace.ts";
import { isSettled } from "../stamp.ts";
import type { Walk, WalkedFile, WalkOptions } from "../walk.ts";
import type { Corpus } from "./corpus.ts";
import { type CheckedSegment, hashOf, type Segment } from "./segment.ts";

/** A policy, and whether the index is kept. */
export interface IndexOptions extends WalkOptions {
  /** False for `--no-cache`: the index is built in memory, and nothing is read from the cache or written to it. */
  cache?: boolean;
  /** How files are read; as source code unless given. */
  corpus?: Corpus;
}

const CONFIRMED = { version: 1, maxBytes: 8 * 2 ** 20 };

/**
 * Which stored records are true of the files as they are now, and the files that have none. Stamps decide, except for a
 * file that was indexed before it had settled: its text is compared until it has, and the outcome is kept.
 */
export async function currentRecords(
  stored: Segment[],
  { root, files }: Walk,
  options: IndexOptions,
): Promise<{ checked: CheckedSegment[]; missing: WalkedFile[] }> {
  const isIndexed = new Uint8Array(files.length), placeOf = placeFinder(files), checked: CheckedSegment[] = [];
  const cache = openCache("index-confirmed", { ...CONFIRMED, enabled: options.cache });
  const pause = pace(options.signal, () => options.progress?.("Checking fresh files"));
  for (const segment of stored) {
    const { name, records } = segment, isCurrent = new Uint8Array(records.length);
    /** The numbers of the records whose text must be compared, and the places of their files. */
    const fresh: [number, number][] = [];
    records.forEach(({ path, stamp, digest }, at) => {
      const place = placeOf(path);
      if (place < 0 || isIndexed[place] || files[place].stamp !== stamp) return;
      if (digest === undefined) isCurrent[at] = isIndexed[place] = 1;
      else fresh.push([at, place]);
    });
    const confirmed = new Set(fresh.length > 0 ? await cache.readJson<number[]>(name!) : []);
    const confirmedBefore = confirmed.size;
    for (const [at, place] of fresh) {
      const record = records[at];
      if (!confirmed.has(at)) {
        await pause();
        const hasSettled = isSettled(files[place].changedAt);
        const corpus = options.corpus ?? (await import("./corpus.ts")).SOURCE_CODE;
        const { text, reason } = await corpus.read(root, record.path, options);
        if (reason !== record.skip || hashOf(text) !== record.digest) continue;
        if (hasSettled) confirmed.add(at);
      }
      // A segment that takes this record over then needs no check of its own.
      if (confirmed.has(at)) record.digest = undefined;
      isCurrent[at] = isIndexed[place] = 1;
    }
    if (confirmed.size > confirmedBefore) await cache.writeJson(name!, [...confirmed]);
    checked.push({ segment, isCurrent });
  }
  return { checked, missing: files.filter((_, place) => !isIndexed[place]) };
}

/** Finds a path among sorted files, or gives -1. It is quickest when paths are asked for in order, as most are. */
export function placeFinder(files: WalkedFile[]): (path: string) => number {
  let place = -1;
  return (path) => {
    if (files[++place]?.path === path) return place;
    place = firstFrom(files.length, (at) => files[at].path < path);
    return files[place]?.path === path ? place : -1;
  };
}
