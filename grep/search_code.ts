import type { SearchCodeOptions } from "./options.ts";
import type { CodeResult } from "./result.ts";
import { runSearch } from "./run_search.ts";

export type { SearchCodeOptions };
export { renderPacket } from "./packet/render.ts";
export type {
  CodeDeclaration,
  CodeFile,
  CodeResult,
  Lead,
  LineRange,
  Match,
  Role,
  SearchReport,
  SourceBlock,
} from "./result.ts";
export type { Problem, SkipReason, WalkPolicy, WalkReport } from "../lib/tree/policy.ts";

/**
 * Finds the files and declarations under a folder, or in a file, that answer a question, which may be a whole bug report.
 * `renderPacket` turns the result into the text that `jg` prints.
 *
 * Rejects with a `Failure` for a bad option or root, or if Jev fails under `judge: "jev"`; and with the signal's reason
 * once it is aborted.
 *
 * ```ts ignore
 * const { files } = await searchCode("where are redirects followed", { expect: "Location, max_redirects" });
 * for (const { path, blocks } of files) console.log(path, blocks[0]?.text);
 * ```
 */
export async function searchCode(question: string, options: SearchCodeOptions = {}): Promise<CodeResult> {
  const result = await runSearch(question, options);
  options.signal?.throwIfAborted();
  return result;
}
