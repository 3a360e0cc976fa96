import { startThread, type Thread } from "../../io/thread.ts";
import type { Corpus } from "../../tree/index/corpus.ts";
import type { ParseRequest } from "./parse_worker.ts";

/** Once so many documents have had to be read, the index is being built, and not just brought up to date. */
const READS_BEFORE_START = 50;

/**
 * Uses the second core while an index is built, to parse documents into the cache. Parsing is most of what a later
 * question costs. `stop` ends that, whatever is left.
 */
export function parsingAhead(corpus: Corpus, request: () => ParseRequest): { corpus: Corpus; stop(): void } {
  let reads = 0, thread: Thread<void> | undefined;
  const read: Corpus["read"] = (...call) => {
    if (++reads === READS_BEFORE_START) thread = startThread(new URL("./parse_worker.ts", import.meta.url), request());
    return corpus.read(...call);
  };
  return { corpus: { ...corpus, read }, stop: () => thread?.stop() };
}
