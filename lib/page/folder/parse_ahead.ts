import { startThread, type Thread } from "../../io/thread.ts";
import type { Corpus } from "../../tree/index/corpus.ts";
import type { WalkedFile } from "../../tree/walk.ts";
import type { LocalOptions } from "../load_local.ts";
import { REPEATS_OTHERS } from "./documents.ts";
import type { ParseRequest } from "./parse_worker.ts";

/** Once so many documents have had to be read, the index is being built, and not just brought up to date. */
const READS_BEFORE_START = 50;
/** Bounds on one page, for memory, and on all, so that they do not push everything else out of the cache. */
const MOST_BYTES = 1_500_000, MOST_BYTES_IN_ALL = 100_000_000;

/**
 * Uses the second core while an index is built, to parse pages into the cache, since parsing is most of what a later
 * question costs. The longest come first: they are the slowest, and the most often wanted. `stop` ends it.
 */
export function parsingAhead(
  corpus: Corpus,
  files: WalkedFile[],
  nameOf: (path: string) => string,
  { cache, folders, maxBytes }: LocalOptions,
): { corpus: Corpus; stop(): void } {
  let reads = 0, thread: Thread<void> | undefined;
  function start(): void {
    let bytes = 0;
    const names = files.filter(({ path, size }) =>
      size < MOST_BYTES && /\.(?:html?|md)$/i.test(path) && !REPEATS_OTHERS.test(path)
    )
      .sort((a, b) => b.size - a.size).filter(({ size }) => (bytes += size) < MOST_BYTES_IN_ALL).map(({ path }) =>
        nameOf(path)
      );
    const request: ParseRequest = { names, options: { folders, maxBytes } };
    thread = startThread(new URL("./parse_worker.ts", import.meta.url), request);
  }
  const read: Corpus["read"] = (...call) => {
    if (++reads === READS_BEFORE_START && cache !== false) start();
    return corpus.read(...call);
  };
  return { corpus: { ...corpus, read }, stop: () => thread?.stop() };
}
