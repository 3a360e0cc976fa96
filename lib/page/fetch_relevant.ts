import { usageError } from "../io/failure.ts";
import type { FetchOptions } from "../select/options.ts";
import { readPages } from "./read_page.ts";
import type { PageResult } from "../select/result.ts";
import { withScheme } from "./source.ts";

/** A URL or a host, which is never taken for a file; or a file or a folder of documents under the working folder. */
export type PageSource = string | { path: string };

/**
 * Reads one source or several, and returns the passages that answer a question, word for word, within one budget.
 *
 * A source that cannot be read gets a note; if none can, the status is `fetch_error`. The call rejects only with a `UsageError`
 * for options that cannot be meant, a `JevError` under `judge: "jev"`, or the signal's reason.
 *
 * @param sources What to read. Several are fetched side by side and ranked together.
 * @param question One question or several; none (`[]`) with `outline`, `section`, `pages`, `find` or `full`.
 *
 * @example
 * ```ts ignore
 * const result = await fetchRelevant("https://docs.python.org/3/library/functools.html", "What if maxsize is None?");
 * console.log(result.status, result.text);
 * ```
 */
export async function fetchRelevant(
  sources: PageSource | PageSource[],
  question: string | string[] = [],
  options: FetchOptions = {},
): Promise<PageResult> {
  const named = [sources].flat().map((source) => {
    if (typeof source === "string") return { given: source, url: withScheme(source) };
    if (typeof source?.path !== "string") throw usageError("A source is a URL, or { path } for a file or folder.");
    return { given: source.path, path: source.path };
  });
  return await readPages(named, [question].flat(), { ...options, typed: false, folders: undefined });
}
