import { openCache } from "../../io/cache.ts";
import { pace } from "../pace.ts";
import type { Walk, WalkedFile, WalkOptions } from "../walk.ts";
import { type Corpus, SOURCE_CODE } from "./corpus.ts";
import { type FileRecord, hashOf, type Segment } from "./segment.ts";

/** A policy, and whether the index is kept. */
export interface IndexOptions extends WalkOptions {
  /** False for `--no-cache`: the index is built in memory, and nothing is read from the cache or written to it. */
  cache?: boolean;
  /** How files are read; as source code unless given. */
  corpus?: Corpus;
}

/** The coarsest clock of a common file system. */
const TICK_MS = 2000;
const CONFIRMED = { version: 1, maxBytes: 8 * 2 ** 20 };

/** Whether any edit from now on would change the file's stamp. */
export function isSettled({ changedAt }: WalkedFile): boolean {
  return Math.abs(Date.now() - changedAt) > TICK_MS;
}

/**
 * The stored records that are true of the files as they are now, and the files that have none. Stamps decide, except
 * for a file that was indexed before it had settled: its text is compared until it has, and the outcome is kept.
 */
export async function currentRecords(
  stored: Segment[],
  walked: Walk,
  options: IndexOptions,
): Promise<{ current: Set<FileRecord>; missing: Map<string, WalkedFile> }> {
  const missing = new Map(walked.files.map((file) => [file.path, file]));
  const current = new Set<FileRecord>();
  const cache = openCache("index-confirmed", { ...CONFIRMED, enabled: options.cache });
  const pause = pace(options.signal, () => options.progress?.("Checking fresh files"));
  for (const { name, records } of stored) {
    const hasFresh = records.some(({ digest }) => digest !== undefined);
    const confirmed = new Set(hasFresh ? await cache.readJson<number[]>(name!) : []);
    const confirmedBefore = confirmed.size;
    for (let at = 0; at < records.length; at++) {
      const record = records[at], file = missing.get(record.path);
      if (file?.stamp !== record.stamp) continue;
      if (record.digest !== undefined && !confirmed.has(at)) {
        await pause();
        const hasSettled = isSettled(file);
        const { text, reason } = await (options.corpus ?? SOURCE_CODE).read(walked.root, file.path, options);
        if (reason !== record.skip || hashOf(text) !== record.digest) continue;
        if (hasSettled) confirmed.add(at);
      }
      // A segment that takes this record over then needs no check of its own.
      if (confirmed.has(at)) record.digest = undefined;
      missing.delete(record.path);
      current.add(record);
    }
    if (confirmed.size > confirmedBefore) await cache.writeJson(name!, [...confirmed]);
  }
  return { current, missing };
}
