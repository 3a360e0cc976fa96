import { identifierParts } from "../../lib/text/terms.ts";
import type { CodeIndex } from "../../lib/tree/index/code_index.ts";
import { DEFINES_EXACTLY, IMPORTS, wholeTerm } from "../../lib/tree/index/code_terms.ts";
import { moduleOf } from "../../lib/tree/index/file_kind.ts";
import type { FileRecord } from "../../lib/tree/index/segment.ts";
import { outermostIn } from "../parse/declarations.ts";
import { located } from "./fit_shown.ts";
import { isOwnCode } from "./parts.ts";
import type { Located } from "./result.ts";

/** For a whole map: the files whose imports are counted, the files read, the names looked up, and those printed. */
const EFFORT = { weighed: 200, read: 40, lookedUp: 300, printed: 60 };
const MAX_READ_LINES = 5000;
const NAMES_PER_FILE = 4;
const PUBLIC_NAME = /^(?!default$|main$)[\p{L}$][\p{L}\p{N}_$.]*$/u;

/** The most used top-level declarations of some files, found with a `share` of the effort of a whole map. */
export async function mostUsed(
  files: FileRecord[],
  share: number,
  index: CodeIndex,
  read: (path: string) => Promise<string>,
): Promise<Located[]> {
  const importersOf = (path: string): number[] => {
    const { name, folders } = moduleOf(path);
    // Go imports folders, not files.
    return index.postings(IMPORTS + wholeTerm(path.endsWith(".go") ? folders.at(-1) ?? name : name)).files;
  };

  /** About how many other files use a name. A simple word is in prose too, so it counts only beside an import. */
  function usesOf({ path, name }: Located): number {
    const own = name.split(".").at(-1)!;
    const holders = index.postings(wholeTerm(own));
    const namesakes = Math.max(1, index.postings(DEFINES_EXACTLY + own).files.length);
    if (identifierParts(own).length > 1) return (holders.files.length - 1) / namesakes;
    const importers = importersOf(path).filter((file) => holders.countIn(file)).length;
    if (!/^\p{Lu}/u.test(own)) return importers / 2 / namesakes;
    // In Swift or Ruby, a type is used without any import.
    const imported = Math.max(importers, index.postings(IMPORTS + wholeTerm(own)).files.length / 2);
    return (imported || holders.files.length / 10) / Math.sqrt(namesakes);
  }

  const own = files.filter((file) => isOwnCode(file) && file.lineCount <= MAX_READ_LINES);
  const largest = best(own, EFFORT.weighed * share, ({ lineCount }) => lineCount);
  const chosen = best(
    largest,
    EFFORT.read * share,
    ({ path, lineCount }) => (1 + importersOf(path).length) * Math.sqrt(lineCount),
  );
  const [lookedUp, printed] = [EFFORT.lookedUp, EFFORT.printed].map((count) => count * share / chosen.length);
  const found = new Map<string, Located>();
  for (const { path } of chosen) {
    const named = outermostIn(path, await read(path))
      .filter(({ symbol = "", name }) =>
        !name.startsWith("extension ") && PUBLIC_NAME.test(symbol) && !found.has(symbol)
      )
      .map((unit) => located(path, { ...unit, name: unit.symbol! }));
    const longest = best(
      named,
      lookedUp,
      ({ start, end, kind }) => (end - start + 1) * (/class|type/.test(kind) ? 10 : 1),
    );
    for (const one of best(longest, Math.max(NAMES_PER_FILE, printed), usesOf)) found.set(one.name, one);
  }
  // What nothing else uses is worth naming only where nothing is used.
  const used = [...found.values()].filter((one) => usesOf(one) > 0);
  return best(used.length ? used : [...found.values()], EFFORT.printed * share, usesOf);
}

function best<Item>(items: Item[], count: number, scoreOf: (item: Item) => number): Item[] {
  return items.map((item) => ({ item, score: scoreOf(item) })).sort((a, b) => b.score - a.score)
    .slice(0, Math.ceil(count)).map(({ item }) => item);
}
