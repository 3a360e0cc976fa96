import { SECONDARIES } from "../secondary.ts";
import { packTable, unpackTable } from "../table.ts";
import { FILE_KINDS } from "./file_kind.ts";
import type { FileRecord } from "./segment.ts";

/** What few records have, by their number. */
type Rare = [number, Pick<FileRecord, "digest" | "skip" | "title" | "failure">][];

const COLUMNS = 5;

export function packRecords(records: FileRecord[]): Uint8Array {
  const numbers: number[] = [], rest: Rare = [];
  records.forEach(({ stamp, kind, secondary, lineCount, termCount, digest, skip, title, failure }, at) => {
    numbers.push(stamp, FILE_KINDS.indexOf(kind), SECONDARIES.indexOf(secondary), lineCount, termCount);
    if (digest !== undefined || skip || title || failure) rest.push([at, { digest, skip, title, failure }]);
  });
  return packTable({ names: records.map(({ path }) => path), numbers, rest });
}

export function unpackRecords(page: Uint8Array): FileRecord[] {
  const { names, numbers, rest } = unpackTable<Rare>(page);
  const records = names.map((path, at): FileRecord => ({
    path,
    stamp: numbers[at * COLUMNS],
    kind: FILE_KINDS[numbers[at * COLUMNS + 1]],
    secondary: SECONDARIES[numbers[at * COLUMNS + 2]],
    lineCount: numbers[at * COLUMNS + 3],
    termCount: numbers[at * COLUMNS + 4],
    digest: undefined,
    skip: undefined,
  }));
  for (const [at, rare] of rest) Object.assign(records[at], rare);
  return records;
}
